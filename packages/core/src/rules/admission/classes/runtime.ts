// A pod takes its overhead, and the nodes that it may run on, from its RuntimeClass.
import { allDoubted, type Finding, forbidden } from '../../../object/finding.js';
import { canonicalJson } from '../../../object/json.js';
import { nanosOf } from '../../../object/quantity.js';
import { listed, show } from '../../../object/show.js';
import type { core, node } from '../../../release/types.js';
import { POD, RUNTIME_CLASS } from '../../references/kinds.js';
import { onCreation } from './creation.js';

type Texts = Record<string, string>;

export const runtime = onCreation<core.Pod>([POD], (pod, surroundings) => {
  const name = pod.spec.runtimeClassName;
  const found = name && surroundings.get<node.RuntimeClass>(RUNTIME_CLASS, '', name);
  if (!found) return undefined;
  const { object, doubt } = found;
  const overhead = object.overhead?.podFixed;
  const { nodeSelector, tolerations = [] } = object.scheduling ?? {};
  const giver = `the RuntimeClass ${show(name)}`;
  const findings = [
    ...checkOverhead(pod.spec.overhead ?? {}, overhead ?? {}, giver),
    ...checkNodeSelector(pod.spec.nodeSelector ?? {}, nodeSelector ?? {}, giver),
  ];

  const spec = { ...pod.spec };
  if (overhead && Object.keys(spec.overhead ?? {}).length === 0) spec.overhead = overhead;
  if (nodeSelector) spec.nodeSelector = { ...nodeSelector, ...spec.nodeSelector };
  const own = new Set(spec.tolerations?.map(canonicalJson));
  const added = tolerations.filter((toleration) => !own.has(canonicalJson(toleration)));
  if (added.length > 0) spec.tolerations = [...(spec.tolerations ?? []), ...added];
  return { object: { ...pod, spec }, findings: allDoubted(findings, doubt) };
});

function checkOverhead(own: Texts, given: Texts, giver: string): Finding[] {
  const [owns, givens] = [Object.keys(own), Object.entries(given)];
  const isSame =
    owns.length === givens.length &&
    givens.every(([name, amount]) => name in own && nanosOf(own[name]) === nanosOf(amount));
  if (owns.length === 0 || isSame) return [];
  const amounts = listed(givens.map(([name, amount]) => `${name} ${amount}`)) || 'none';
  return [forbidden(['spec', 'overhead'], `the overhead comes from ${giver}, which gives ${amounts}; remove it`)];
}

function checkNodeSelector(own: Texts, given: Texts, giver: string): Finding[] {
  return Object.entries(given)
    .filter(([key, value]) => Object.hasOwn(own, key) && own[key] !== value)
    .map(([key, value]) =>
      forbidden(['spec', 'nodeSelector', { key }], `${giver} selects ${show(value)}; remove it, or set it to that`),
    );
}
