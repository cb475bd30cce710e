import type { InputFinding } from '../../../manifest/read.js';
import { show } from '../../../object/show.js';
import { didYouMean } from '../../../object/suggest.js';
import { missingSource } from '../../../rules/gitops.js';
import type { Declared } from '../../declared.js';
import type { Settled } from '../../tool.js';
import type { Field } from '../spec/field.js';
import { unknownAmong } from '../spec/placeholders.js';

const DEFAULT_PROJECT = 'default';

/** Projects are often made by hand or by Terraform, so only a near miss in a cluster that is known in full is certain. */
export function findProjectFaults(project: Field, deliverer: Declared, cluster: Settled): InputFinding[] {
  const name = project.text || DEFAULT_PROJECT;
  if (name === DEFAULT_PROJECT || unknownAmong([project], deliverer)) return [];
  const declared = cluster.list({ group: 'argoproj.io', kind: 'AppProject' }).map(({ id }) => id.name);
  if (declared.length === 0 || declared.includes(name)) return [];
  const hint = didYouMean(name, [...declared, DEFAULT_PROJECT]);
  const ending = hint || '; if it is made elsewhere, supply it with --existing';
  const finding = project.fault(missingSource, `the cluster gets no AppProject named ${show(name)}${ending}`);
  const isCertain = cluster.isComplete && hint !== '' && !declared.some((other) => other.includes('${'));
  return [isCertain ? finding : { ...finding, isUncertain: true }];
}
