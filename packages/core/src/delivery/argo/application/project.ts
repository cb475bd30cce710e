import type { InputFinding } from '../../../manifest/read.js';
import { show } from '../../../object/show.js';
import { closest } from '../../../object/suggest.js';
import { missingSource } from '../../../rules/gitops.js';
import type { Declared } from '../../declared.js';
import type { Settled } from '../../tool.js';
import type { Field } from '../spec/field.js';
import { unknownAmong } from '../spec/placeholders.js';

const DEFAULT_PROJECT = 'default';

/** Projects are often made by hand or by Terraform, so only a near miss in a cluster that was followed in full is certain. */
export function findProjectFaults(project: Field, deliverer: Declared, cluster: Settled): InputFinding[] {
  const name = project.text || DEFAULT_PROJECT;
  if (name === DEFAULT_PROJECT || unknownAmong([project], deliverer)) return [];
  const declared = cluster.list({ group: 'argoproj.io', kind: 'AppProject' }).map(({ id }) => id.name);
  if (declared.includes(name)) return [];
  const near = closest(name, [...declared, DEFAULT_PROJECT]);
  const isSlip = near !== undefined && !areOfOneSeries(name, near);
  const ending = isSlip ? `; did you mean ${show(near)}?` : '; if it is made elsewhere, supply it with --existing';
  const finding = project.fault(missingSource, `the cluster gets no AppProject named ${show(name)}${ending}`);
  const isCertain = cluster.isFollowed && isSlip && !declared.some((other) => other.includes('${'));
  return [isCertain ? finding : { ...finding, isUncertain: true }];
}

/** Such as `team1` and `team2`, or `team-a` and `team-b`. */
function areOfOneSeries(one: string, other: string): boolean {
  return [/[-.]?\d+/g, /[-.][a-z]$/, /[a-z]$/].some((mark) => one.replace(mark, '') === other.replace(mark, ''));
}
