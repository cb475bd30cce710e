import { boundPolicy, streamOf } from '@keelguard/testkit';
import { describe, expect, it } from 'vitest';
import { BOOTSTRAP, HOME, kustomization, release, service } from '../../test/flux.js';
import { checkRepository } from '../../test/gitops.js';
import { PATH } from '../../test/renderers.js';

const refusing = (port) =>
  streamOf(boundPolicy('ports', `object.spec.ports[0].port != ${port}`, { on: { resources: ['services'] } }));
const chart = (name, text) => ({
  [`${name}/Chart.yaml`]: `apiVersion: v2\nname: ${name}\nversion: 1.0.0\n`,
  [`${name}/values.yaml`]: 'port: 1\n',
  [`${name}/templates/all.yaml`]: text,
});
const ofPolicies = ({ found }) => found.filter((line) => line.includes('policy/'));

describe.skipIf(!PATH)('a policy that is delivered', () => {
  const files = {
    ...BOOTSTRAP,
    ...chart('guard', refusing('{{ .Values.port }}')),
    'cluster/apps.yaml': kustomization('apps', './apps'),
    'cluster/guard.yaml': release(
      'guard',
      `chart: { spec: { chart: ./guard, sourceRef: ${HOME} } }\nvalues: { port: 23 }`,
    ),
    'apps/telnet.yaml': service('telnet', 23),
    'apps/web.yaml': service('web', 80),
    'loose/telnet.yaml': service('other', 23),
  };

  it.each(['.', 'apps/telnet.yaml'])(
    "by a release of Flux judges its cluster's objects in a check of %s",
    async (path) => {
      expect(ofPolicies(await checkRepository(files, [path]))).toEqual(['error policy/ports apps/telnet.yaml:5']);
    },
  );

  it('by a chart judges that chart, and no other', async () => {
    const charts = { ...chart('a', `${refusing(23)}---\n${service('a', 23)}`), ...chart('b', service('b', 23)) };

    expect(ofPolicies(await checkRepository(charts))).toEqual([expect.stringMatching(/^error policy\/ports a\//)]);
  });
});
