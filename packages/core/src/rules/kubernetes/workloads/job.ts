import { dnsLabelProblem, generatedName } from '../../../object/names.js';
import { show } from '../../../object/show.js';
import type { batch, core } from '../../../release/types.js';
import { type Check, immutable, immutableBecause, shape } from '../checks/index.js';
import { asStored, jobSelector } from './job-selector.js';
import { jobSpec } from './job-spec.js';
import { namesPods } from './template.js';

const hostNames: Check<batch.Job> = ({ metadata, spec: { completionMode, completions = 0 } }, site) => {
  const name = metadata.name ?? generatedName(metadata.generateName ?? '');
  const last = `${name}-${completions - 1}`;
  const problem = completionMode === 'Indexed' && completions > 0 && dnsLabelProblem(last);
  if (problem) site.at('metadata', 'name').invalid(`the host name of the last pod, ${show(last)}, ${problem}`);
  else namesPods(metadata, site.at('metadata'));
};

const fixedFields: Check<batch.JobSpec> = shape({
  selector: immutable,
  completionMode: immutable,
  podFailurePolicy: immutable,
  backoffLimitPerIndex: immutable,
  managedBy: immutable,
  successPolicy: immutable,
});

const fixedCompletions = immutableBecause('unless the Job is Indexed and parallelism changes to the same number');

/** The template without what may change while a suspended Job has not yet started. */
function withoutPlacement({ metadata, spec }: core.PodTemplateSpec): core.PodTemplateSpec {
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

const update: Check<batch.Job> = (job, root, old) => {
  if (!old) return;
  const [now, before, site] = [asStored(job, old), asStored(old, old), root.at('spec')];
  fixedFields(now, site, before);
  if (now.completionMode !== 'Indexed' || now.completions !== now.parallelism)
    fixedCompletions(now.completions, site.at('completions'), before.completions);
  const isWaiting = before.suspend && !old.status.startTime;
  const fixedPart = (template: core.PodTemplateSpec): core.PodTemplateSpec =>
    isWaiting ? withoutPlacement(template) : template;
  immutable(fixedPart(now.template), site.at('template'), fixedPart(before.template));
};

export const job: Check<batch.Job> = shape({ spec: jobSpec }, hostNames, jobSelector, update);
