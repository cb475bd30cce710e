import { Stage } from '@keelguard/testkit/controller';
import { eventsAbout, OWN, statusAt, until } from './support.js';

const FAILED = { matchLabels: { failed: 'true' } };

/** A namespace for the CanaryWatch `web`, whose canary is the Deployment `canary`. */
export async function canarySite(plane) {
  const stage = await Stage.create(plane);
  const watches = `${OWN}/namespaces/${stage.namespace}/canarywatches`;
  const status = () => statusAt(plane, `${watches}/web`);
  const manifest = (spec) => ({
    apiVersion: 'keelguard.dev/v1alpha1',
    kind: 'CanaryWatch',
    metadata: { name: 'web' },
    spec: {
      canaryDeployment: 'canary',
      labelWatch: { deploymentInvalidationLabels: FAILED, podInvalidationLabels: FAILED },
      ...spec,
    },
  });
  const spec = async (name = 'canary') => (await plane.api.get(`${stage.deployments}/${name}`)).spec;
  return {
    stage,
    watches,
    manifest,
    status,
    spec,
    canary: `${stage.deployments}/canary`,
    watch: (fields) => plane.api.create(watches, manifest(fields)),
    change: (fields) => plane.api.patch(`${watches}/web`, { spec: fields }),
    reaches: (expected) => until(status, expected),
    imageOf: async (name) => (await spec(name)).template.spec.containers[0].image,
    events: () => eventsAbout(plane, stage.namespace, 'CanaryWatch'),
  };
}
