// A pod takes its priority and its preemption policy from its PriorityClass.
import { allDoubted, forbidden } from '../../../object/finding.js';
import { show } from '../../../object/show.js';
import type { AtHand, Surroundings } from '../../../object/surroundings.js';
import type { core, scheduling } from '../../../release/types.js';
import { HIGHEST_USER_PRIORITY, SYSTEM_PRIORITIES } from '../../kubernetes/system-priorities.js';
import { POD, PRIORITY_CLASS } from '../../references/kinds.js';
import { onCreation } from './creation.js';

const USUAL_POLICY = 'PreemptLowerPriority';

interface Source {
  name?: string;
  priority: number;
  preemptionPolicy: string;
  doubt?: string;
}

export const priority = onCreation<core.Pod>([POD], (pod, surroundings) => {
  const { spec } = pod;
  const source = sourceOf(spec.priorityClassName, surroundings);
  if (!source) return undefined;
  const { name, doubt, ...given } = source;
  const giver = name ? `the PriorityClass ${show(name)} gives` : 'a pod with no PriorityClass gets';
  // The check of the pod itself refuses what no cluster allows.
  const isImpossible = SYSTEM_PRIORITIES.has(name ?? '') || (spec.priority ?? 0) > HIGHEST_USER_PRIORITY;
  const findings = (['priority', 'preemptionPolicy'] as const)
    .filter((field) => !isImpossible && (spec[field] ?? given[field]) !== given[field])
    .map((field) => forbidden(['spec', field], `${giver} ${show(given[field])}, not ${show(spec[field])}; remove it`));
  return {
    object: { ...pod, spec: { ...given, ...spec, ...(name && { priorityClassName: name }) } },
    findings: allDoubted(findings, doubt),
  };
});

function sourceOf(name: string | undefined, surroundings: Surroundings): Source | undefined {
  if (name) return givenBy(surroundings.get<scheduling.PriorityClass>(PRIORITY_CLASS, '', name));
  const all = surroundings.list<scheduling.PriorityClass>(PRIORITY_CLASS, '');
  const [lowest] = all.filter(({ object }) => object.globalDefault).sort((a, b) => valueIn(a) - valueIn(b));
  if (lowest) return givenBy(lowest);
  // Only a listing of the cluster brings a system class, and then it has shown that there is no default.
  const isListed = all.some(({ id, origin }) => origin === 'live' && SYSTEM_PRIORITIES.has(id.name));
  return isListed ? { priority: 0, preemptionPolicy: USUAL_POLICY } : undefined;
}

const valueIn = ({ object }: AtHand<scheduling.PriorityClass>): number => object.value ?? 0;

function givenBy(found: AtHand<scheduling.PriorityClass> | undefined): Source | undefined {
  if (!found) return undefined;
  const { id, object, doubt } = found;
  const priority = valueIn(found);
  // The server refuses such a class, and the finding is the class's.
  if (priority > HIGHEST_USER_PRIORITY && priority !== SYSTEM_PRIORITIES.get(id.name)) return undefined;
  return { name: id.name, priority, preemptionPolicy: object.preemptionPolicy ?? USUAL_POLICY, doubt };
}
