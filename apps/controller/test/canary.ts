import { grant } from '@keelguard/testkit';
import { CONTROLLER_USER, Stage } from '@keelguard/testkit/controller';
import { eventsAbout, OWN, statusAt, until } from './support.js';

const FAILED = { matchLabels: { failed: 'true' } };

/** A namespace for the CanaryWatch `web`, whose canary is the Deployment `canary`. The controller may patch those that are `granted`. */
export async function canarySite(plane, granted = ['canary', 'stable', 'late']) {
  const stage = await Stage.create(plane);
  const right = { verbs: ['patch'], resources: ['deployments'], names: granted, namespace: stage.namespace };
  if (granted.length > 0) await grant(plane, CONTROLLER_USER, 'opt-in', right);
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
    /** Restarts the pod's container again and again until it is told to stop, and gives the status then. */
    async crashLoop(pod, isOver) {
      let restarts = 0;
      // A canary that has failed loses its pods, so the end is looked for first.
      await until(async () => (await isOver()) || stage.setRestarts(pod, ++restarts).then(isOver), true);
      return status();
    },
    imageOf: async (name) => (await spec(name)).template.spec.containers[0].image,
    events: () => eventsAbout(plane, stage.namespace, 'CanaryWatch'),
  };
}
