// When Helm and Argo CD make each object of a first install.
import type { KubeObject } from '../../object/identity.js';
import { stringAt } from '../../object/json.js';
import { annotationOn, itemsOfAnnotation } from '../../object/metadata.js';
import { show } from '../../object/show.js';

export interface Turn {
  /** 0 for the ordinary objects, less for the hooks before them, and more for those after. */
  phase: number;
  weight: number;
  /** Helm runs the hooks of one weight one by one, by name. Argo CD applies a wave at once. */
  name: string;
  /** In the installer's own words. */
  description: string;
}

const HELM_HOOK = 'helm.sh/hook';
const HELM_WEIGHT = 'helm.sh/hook-weight';
const ARGO_HOOK = 'argocd.argoproj.io/hook';
/** In their order. */
const ARGO_PHASES = ['PreSync', 'Sync', 'PostSync'];
const AS_ARGO_PHASE = new Map([
  ['pre-install', 'PreSync'],
  ['pre-upgrade', 'PreSync'],
  ['post-install', 'PostSync'],
  ['post-upgrade', 'PostSync'],
]);

/** Undefined if an install does not make it. */
export function turnUnderHelm(object: KubeObject): Turn | undefined {
  const events = itemsOfAnnotation(object, HELM_HOOK).map((event) => event.toLowerCase());
  if (events.length === 0) return { phase: 0, weight: 0, name: '', description: 'an ordinary object' };
  const event = ['pre-install', 'post-install'].find((one) => events.includes(one));
  if (!event) return undefined;
  const weight = integerIn(object, HELM_WEIGHT) ?? 0;
  const name = stringAt(object, 'metadata', 'name');
  return { phase: event === 'pre-install' ? -1 : 1, weight, name, description: `a ${event} hook of weight ${weight}` };
}

/** Undefined if a sync that succeeds does not make it. */
export function turnUnderArgo(object: KubeObject): Turn | undefined {
  const own = itemsOfAnnotation(object, ARGO_HOOK);
  const helms = itemsOfAnnotation(object, HELM_HOOK).filter((event) => event !== 'crd-install');
  const hooks = own.length > 0 ? own : helms.map((event) => AS_ARGO_PHASE.get(event));
  const phase = hooks.length === 0 ? 'Sync' : ARGO_PHASES.find((one) => hooks.includes(one));
  if (!phase) return undefined;
  const weight = integerIn(object, 'argocd.argoproj.io/sync-wave') ?? integerIn(object, HELM_WEIGHT) ?? 0;
  const description = `${hooks.length === 0 ? 'an ordinary object' : `a ${phase} hook`} of wave ${weight}`;
  return { phase: ARGO_PHASES.indexOf(phase) - 1, weight, name: '', description };
}

/** Of two hooks with one name, Helm makes what a pod needs first. */
export function comesAfter(one: Turn, other: Turn): boolean {
  const order = one.phase - other.phase || one.weight - other.weight;
  return order === 0 ? one.name > other.name : order > 0;
}

export function describeOrder(early: Turn, late: Turn): string {
  return early.description === late.description
    ? `each is ${early.description}, and those go by name, so ${show(early.name)} is first`
    : `that is ${late.description}, and this is ${early.description}`;
}

function integerIn(object: KubeObject, annotation: string): number | undefined {
  const text = annotationOn(object, annotation);
  return /^[+-]?\d+$/.test(text) ? Number(text) : undefined;
}
