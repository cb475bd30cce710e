// biome-ignore-all lint/suspicious/noTemplateCurlyInString: placeholders are what is tested
import { describe, expect, it } from 'vitest';
import { checkRepository, plant, repositoryWith } from '../../test/gitops.js';
import { PATH } from '../../test/renderers.js';

const EXAMPLE = 'examples/flux';

/** Each has the file, the text to replace, what is put there, and the finding's severity and rule. No mistake of a round hides another. */
const ROUNDS = {
  'objects and patches': [
    ['apps/base/deployment.yaml', 'containerPort: 8080', 'containerPort: 80800', 'error kubernetes/'],
    ['apps/base/deployment.yaml', '${CLUSTER}', '${CLUSTR}', 'warning gitops/variable'],
    ['apps/base/service.yaml', 'targetPort: http', 'targetport: http', 'error kubernetes/unknown-field'],
    ['apps/base/ingress.yaml', 'pathType: Prefix', 'pathType: prefix', 'error kubernetes/'],
    ['apps/base/ingress.yaml', 'shop.${DOMAIN}', 'shop_${DOMAIN}', 'error kubernetes/'],
    [
      'apps/components/availability/disruption-budget.yaml',
      'maxUnavailable: 1',
      'maxUnavailable: 120%',
      'error kubernetes/',
    ],
    ['clusters/staging/apps.yaml', 'type: Recreate', 'type: Replace', 'error kubernetes/'],
    ['clusters/staging/infrastructure.yaml', 'owner: platform', 'owner: platform team', 'error kubernetes/'],
    ['clusters/production/apps.yaml', '- name: infrastructure', '- name: infrastucture', 'error gitops/depends-on'],
    ['infrastructure/scheduling/priority-class.yaml', 'PreemptLowerPriority', 'Always', 'error kubernetes/'],
    ['apps/base/mailer.yaml', 'memory: 256Mi', 'memory: 256MB', 'error kubernetes/'],
  ],
  'values and templates': [
    ['apps/production/shop-resources.yaml', 'memory: 512Mi', 'memory: 512MB', 'error kubernetes/'],
    ['apps/production/mailer-replicas.yaml', 'replicas: 3', 'replica: 3', 'error gitops/values'],
    ['charts/worker/templates/deployment.yaml', 'envFrom:', 'envsFrom:', 'error kubernetes/unknown-field'],
    ['clusters/staging/infrastructure.yaml', '    name: flux-system', '    name: flux-sytem', 'error gitops/source'],
    [
      'clusters/staging/apps.yaml',
      '  patches:',
      '  components: [../component/availability]\n  patches:',
      'error gitops/path',
    ],
    ['apps/base/ingress.yaml', '${DOMAIN}', '${DOMAIN.name}', 'error gitops/variable'],
  ],
  'paths and references': [
    ['clusters/staging/apps.yaml', 'apps/staging', 'apps/stagin', 'error gitops/path'],
    ['apps/base/mailer.yaml', 'charts/worker', 'chart/worker', 'error gitops/path'],
    ['apps/base/mailer.yaml', 'valuesKey: values.yaml', 'valuesKey: values.yml', 'error gitops/values'],
    ['clusters/production/settings.yaml', 'SHOP_REPLICAS', 'SHOP-REPLICAS', 'error gitops/variable'],
    [
      'clusters/production/infrastructure.yaml',
      'interval: 1h',
      'dependsOn: [{ name: apps }]\n  interval: 1h',
      'error gitops/depends-on',
    ],
  ],
};

describe.skipIf(!PATH)('examples/flux', () => {
  it('is valid, as each of its two clusters gets it', async () => {
    const { found, objects, status } = await checkRepository({}, [EXAMPLE], { cwd: repositoryWith(EXAMPLE) });

    expect({ found, status }).toEqual({ found: [], status: 0 });
    const mailers = objects.filter(({ kind, name }) => kind === 'Deployment' && name === 'mailer');
    expect(mailers.map(({ via }) => via.map(({ name }) => name))).toEqual(
      Array(2).fill(['flux-system', 'apps', 'mailer']),
    );
  });

  it('has one of its files checked as it is delivered', async () => {
    const { found, summary } = await checkRepository({}, [`${EXAMPLE}/apps/base/ingress.yaml`], {
      cwd: repositoryWith(EXAMPLE),
    });

    expect({ found, valid: summary.valid }).toEqual({ found: [], valid: 2 });
  });

  it.each(Object.entries(ROUNDS))('reports each mistake in its %s at its file and line', async (_, mistakes) => {
    const cwd = repositoryWith(EXAMPLE);
    const expected = mistakes.map(([path, right, wrong, finding]) => ({
      finding,
      place: plant(cwd, `${EXAMPLE}/${path}`, right, wrong),
    }));

    const { found } = await checkRepository({}, ['.'], { cwd });

    const isOf = (line, { finding, place }) => line.startsWith(finding) && line.endsWith(` ${place}`);
    expect({
      missed: expected.filter((mistake) => !found.some((line) => isOf(line, mistake))),
      // A loop is reported at each of its members.
      others: found.filter(
        (line) => /^error (?!gitops\/depends-on)/.test(line) && !expected.some((mistake) => isOf(line, mistake)),
      ),
    }).toEqual({ missed: [], others: [] });
  });
});
