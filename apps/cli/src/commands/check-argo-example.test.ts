import { describe, expect, it } from 'vitest';
import { checkRepository, plant, repositoryWith } from '../../test/gitops.js';
import { PATH } from '../../test/renderers.js';

const EXAMPLE = 'examples/argo-cd';

/** The file, a text in it, the mistake, and the rule. Those of one round do not hide each other. */
const ROUNDS = {
  'what is delivered': [
    ['platform/settings.yaml', 'PAGE_SIZE: "24"', 'PAGE_SIZE: 24', 'kubernetes/type'],
    ['web/base/service.yaml', 'targetPort: http', 'targetport: http', 'kubernetes/unknown-field'],
    ['web/base/deployment.yaml', 'name: settings', 'name: setings', 'references/config-map'],
    ['web/overlays/production/resources.yaml', 'memory: 256Mi', 'memory: 256MB', 'kubernetes/format'],
    ['values/api-production.yaml', 'memory: 512Mi', 'memory: 512 Mi', 'kubernetes/format'],
    ['workers/mail.yaml', 'schedule: "*/5 * * * *"', 'schedule: "*/5 * * *"', 'kubernetes/job'],
    ['apps/platform.yaml', 'project: storefront', 'project: storefrnt', 'gitops/source'],
  ],
  options: [
    ['web/base/deployment.yaml', 'containerPort: 8080', 'containerPort: 80800', 'kubernetes/ports'],
    ['apps/web.yaml', 'value: 10', 'value: -10', 'kubernetes/workload'],
    ['apps/web.yaml', 'count: 3', 'count: -3', 'kubernetes/workload'],
    ['apps/api.yaml', 'replicas: 2', 'replicas: 0', 'gitops/values'],
    ['values/api-production.yaml', 'logLevel: warning', 'logLevel: warn', 'gitops/values'],
    ['charts/worker/templates/cron-job.yaml', 'restartPolicy: OnFailure', 'restartPolicy: Always', 'kubernetes/job'],
    ['platform/settings.yaml', 'name: settings', 'name: Settings', 'kubernetes/name'],
  ],
  paths: [
    ['apps/platform.yaml', 'argo-cd/platform', 'argo-cd/platfrom', 'gitops/path'],
    ['apps/api.yaml', 'api-production.yaml', 'api-prod.yaml', 'gitops/path'],
    ['apps/workers.yaml', '{{ .schedule }}', '{{ .shedule }}', 'gitops/variable'],
    ['web/base/kustomization.yaml', '- service.yaml', '- servce.yaml', 'input/render-failed'],
  ],
  syntax: [
    ['apps/api.yaml', '$config/', '$values/', 'gitops/path'],
    ['apps/web.yaml', 'web:2.4.1', 'web', 'input/render-failed'],
    ['apps/workers.yaml', '| normalize', '| normalise', 'gitops/variable'],
  ],
};

describe.runIf(PATH)(EXAMPLE, () => {
  it('is valid in a clone of any remote, and all of it is delivered', async () => {
    const { status, found, objects } = await checkRepository({}, [EXAMPLE], { cwd: repositoryWith(EXAMPLE) });
    expect({ status, found }).toEqual({ status: 0, found: [] });
    const delivered = objects.filter(({ apiVersion }) => !apiVersion.startsWith('argoproj.io/'));
    expect(delivered.map(({ kind, via }) => `${via.map(({ name }) => name).join(' > ')}: ${kind}`).sort()).toEqual([
      'root > api: Deployment',
      'root > platform: ConfigMap',
      'root > platform: Namespace',
      'root > platform: ServiceAccount',
      'root > web: Deployment',
      'root > web: Service',
      'root > workers > worker-order-mail: CronJob',
      'root > workers > worker-thumbnails: CronJob',
    ]);
  });

  it.each(Object.entries(ROUNDS))('has each mistake in %s reported at its file and line', async (_, mistakes) => {
    const cwd = repositoryWith(EXAMPLE);
    const expected = mistakes.map(
      ([name, right, wrong, rule]) => `${rule} ${plant(cwd, `${EXAMPLE}/${name}`, right, wrong)}`,
    );
    const { status, findings } = await checkRepository({}, [EXAMPLE], { cwd });
    const errors = findings.filter(({ severity }) => severity === 'error');
    const placesOf = (some) => [...new Set(some.map(({ rule, file, line }) => `${rule} ${file}:${line}`))];
    expect(status).toBe(1);
    expect(placesOf(findings)).toEqual(expect.arrayContaining(expected));
    expect(expected).toEqual(expect.arrayContaining(placesOf(errors)));
  });
});
