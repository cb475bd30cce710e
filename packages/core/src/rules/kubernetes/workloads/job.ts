import { dnsLabelProblem, generatedName } from '../../../object/names.js';
import { show } from '../../../object/show.js';
import type { batch } from '../../../release/types.js';
import { type Check, shape } from '../checks/index.js';
import { jobSelector } from './job-selector.js';
import { jobSpec } from './job-spec.js';
import { jobUpdate } from './job-update.js';
import { namesPods } from './template.js';

const hostNames: Check<batch.Job> = ({ metadata, spec: { completionMode, completions = 0 } }, site) => {
  const name = metadata.name ?? generatedName(metadata.generateName ?? '');
  const last = `${name}-${completions - 1}`;
  const problem = completionMode === 'Indexed' && completions > 0 && dnsLabelProblem(last);
  if (problem) site.at('metadata', 'name').invalid(`the host name of the last pod, ${show(last)}, ${problem}`);
  else namesPods(metadata, site.at('metadata'));
};

export const job: Check<batch.Job> = shape({ spec: jobSpec }, hostNames, jobSelector, jobUpdate);
