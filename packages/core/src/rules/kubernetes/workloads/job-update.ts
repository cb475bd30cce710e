// What may change in a Job.

import type { Json } from '../../../object/json.js';
import { isLive } from '../../../object/live.js';
import type { Release } from '../../../release/release.js';
import type { batch, core } from '../../../release/types.js';
import { withKeptVolumes } from '../../../schema/built-in/defaults/pod-drops.js';
import { type Check, immutable, immutableBecause, shape } from '../checks/index.js';
import { schedulingUpdate } from './job-scheduling.js';
import { asStored } from './job-selector.js';

type Template = core.PodTemplateSpec;

const fixedFields: Check<batch.JobSpec> = shape({
  selector: immutable,
  completionMode: immutable,
  podFailurePolicy: immutable,
  backoffLimitPerIndex: immutable,
  managedBy: immutable,
  successPolicy: immutable,
  scheduling: schedulingUpdate,
});

const fixedCompletions = immutableBecause('unless the Job is Indexed and parallelism changes to the same number');

function withoutPlacement({ metadata, spec }: Template): Template {
  return {
    metadata: { ...metadata, labels: undefined, annotations: undefined },
    spec: {
      ...spec,
      affinity: { ...spec.affinity, nodeAffinity: undefined },
      nodeSelector: undefined,
      tolerations: undefined,
      schedulingGates: undefined,
    },
  };
}

/** Where the resources may change, the server does not compare the metadata either. */
function withoutResources({ spec }: Template): Template {
  const [containers, initContainers] = [spec.containers, spec.initContainers].map((list) =>
    list?.map((container) => ({ ...container, resources: {} })),
  );
  return { metadata: {}, spec: { ...spec, containers, initContainers } };
}

/** Whether a suspended Job has come to rest. One that is known only from a manifest is taken to have. */
function isAtRest(job: batch.Job, release: Release): boolean {
  const { active, conditions = [], startTime } = job.status;
  if (active) return false;
  if (conditions.some(({ type, status }) => type === 'Suspended' && status === 'True')) return true;
  return !startTime && (release.has('allowsUnstartedJobUpdates') || !isLive(job as Json));
}

/** The template without what may change while the stored Job is suspended. */
function fixedPartOf(template: Template, old: batch.Job, release: Release): Template {
  if (!old.spec.suspend) return template;
  const rests = isAtRest(old, release);
  const mayMove = release.has('MutableSchedulingDirectivesForSuspendedJobs') ? rests : !old.status.startTime;
  const fixed = mayMove ? withoutPlacement(template) : template;
  return rests && release.has('MutablePodResourcesForSuspendedJobs') ? withoutResources(fixed) : fixed;
}

export const jobUpdate: Check<batch.Job> = (job, root, old) => {
  if (!old) return;
  const [now, before, site] = [asStored(job, old), asStored(old, old), root.at('spec')];
  fixedFields(now, site, before);
  if (now.completionMode !== 'Indexed' || now.completions !== now.parallelism)
    fixedCompletions(now.completions, site.at('completions'), before.completions);
  const [template, oldTemplate] = [now.template, before.template].map(({ metadata, spec }) =>
    fixedPartOf({ metadata, spec: withKeptVolumes(spec) }, old, site.release),
  );
  immutable(template, site.at('template'), oldTemplate);
};
