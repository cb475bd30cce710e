// Unless a Job asks for a manual selector, the server labels its pods with its name and uid, and selects by the uid.
import { readObjectForm } from '../../../labels/syntax/object-form.js';
import { meets } from '../../../labels/syntax/requirement.js';
import { show } from '../../../object/show.js';
import type { batch } from '../../../release/types.js';
import { type Check, ratchetedLabelSelector, type Site } from '../checks/index.js';
import { subjects } from '../subjects.js';
import { checkSelects } from './selector.js';

const UID_LABEL = 'batch.kubernetes.io/controller-uid';
const UNKNOWN_UID = 'the-uid-of-the-job';

/** A CronJob may not set manualSelector for its Jobs. */
const adviceFor = ({ metadata }: batch.Job): string =>
  metadata.ownerReferences?.some(({ kind }) => kind === 'CronJob') ? 'remove it' : 'remove it, or set manualSelector';

function generatedLabels(job: batch.Job, old: batch.Job | undefined): Record<string, string> {
  const name = job.metadata.name ?? 'the-generated-name';
  const uid = old?.metadata.uid ?? old?.spec.template.metadata.labels?.[UID_LABEL] ?? UNKNOWN_UID;
  return { 'job-name': name, 'batch.kubernetes.io/job-name': name, 'controller-uid': uid, [UID_LABEL]: uid };
}

/** The Job with what the server generates on create, and keeps on an update that leaves it out. */
export function asStored(job: batch.Job, old: batch.Job | undefined): batch.JobSpec {
  if ((old ?? job).spec.manualSelector) return job.spec;
  const { selector, template } = job.spec;
  const generated = generatedLabels(job, old);
  const byUid = { [UID_LABEL]: generated[UID_LABEL] ?? '' };
  const isCreated = !old || job === old;
  return {
    ...job.spec,
    selector: isCreated
      ? { ...selector, matchLabels: { ...byUid, ...selector?.matchLabels } }
      : (selector ?? asStored(old, old).selector),
    template: {
      ...template,
      metadata: { ...template.metadata, labels: { ...generated, ...template.metadata.labels } },
    },
  };
}

export const jobSelector: Check<batch.Job> = (job, root, old) => {
  const site = root.about(subjects.selector).at('spec');
  const { selector, template } = asStored(job, old);
  if (!selector) return site.at('selector').required('with manualSelector, the Job needs a selector');
  if (job.spec.selector) ratchetedLabelSelector(job.spec.selector, site.at('selector'));
  const isFree = job.spec.manualSelector || (old && site.release.has('ignoresJobIdentityOnUpdate'));
  if (isFree || isGenerated({ selector, template }, generatedLabels(job, old), adviceFor(job), site))
    checkSelects(selector, template.metadata.labels, site);
};

function isGenerated(
  { selector = {}, template }: batch.JobSpec,
  generated: Record<string, string>,
  advice: string,
  site: Site,
): boolean {
  const labels = template.metadata.labels ?? {};
  const wrong = Object.keys(generated).filter((key) => labels[key] !== generated[key]);
  for (const key of wrong) {
    const message = `the server sets the label ${show(key)} itself, and not to ${show(labels[key] ?? '')}; ${advice}`;
    site.at('template', 'metadata', 'labels', { key }).invalid(message);
  }
  const { findings, matchLabels, matchExpressions } = readObjectForm(selector, []);
  const fits = findings.length > 0 || [...matchLabels, ...matchExpressions].every((term) => meets(generated, term));
  if (!fits) site.at('selector').invalid(`the server makes a Job's selector itself; ${advice}`);
  return fits && wrong.length === 0;
}
