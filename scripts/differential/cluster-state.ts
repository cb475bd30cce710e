// The refusals that another cluster would not give. Each pattern takes only values that some cluster accepts.
import { type JsonObject, stringAt } from '../../packages/core/src/object/json.js';
import type { ServerAnswer } from './server.js';

interface Dependence {
  reason: string;
  message: RegExp;
  /** Gets the message's first group. */
  holds?(value: string, object: JsonObject): boolean;
}

const isLabel = (name: string): boolean => /^[a-z0-9]([-a-z0-9]*[a-z0-9])?$/.test(name);
const isSubdomain = (name: string): boolean => name.length <= 253 && name.split('.').every(isLabel);
/** Every cluster has the same two, and refuses others. */
const isSystemClass = (name: string): boolean => name.startsWith('system-');
const HIGHEST_USER_PRIORITY = 1e9;

const DEPENDENCES: Dependence[] = [
  { reason: 'the name is taken', message: /^[\w.-]+ "[^"]+" already exists$/ },
  {
    reason: 'no such namespace',
    message: /^namespaces "(.*)" not found$/,
    holds: (name) => name.length <= 63 && isLabel(name),
  },
  { reason: 'no such Pod to bind', message: /^pods "(.*)" not found$/, holds: isSubdomain },
  {
    reason: 'no such PriorityClass',
    message: /no PriorityClass with name (.*) was found$/,
    holds: (name) => isSubdomain(name) && !isSystemClass(name),
  },
  { reason: 'no such RuntimeClass', message: /pod rejected: RuntimeClass "(.*)" not found$/, holds: isSubdomain },
  {
    reason: "differs from the Pod's PriorityClass",
    message: /(?:priority \((-?\d+)\)|PreemptionPolicy \((?:Never|PreemptLowerPriority)\)) must not be provided in pod/,
    holds: (value, pod) =>
      Number(value) <= HIGHEST_USER_PRIORITY && !isSystemClass(stringAt(pod, 'spec', 'priorityClassName')),
  },
  {
    reason: "differs from the Pod's RuntimeClass",
    message: /pod rejected: Pod(?:'s)? Overhead/,
    holds: (_, pod) => stringAt(pod, 'spec', 'runtimeClassName') !== '',
  },
  { reason: 'the namespace does not allow admin access', message: /admin access to devices requires the/ },
  { reason: 'the StorageClass does not expand', message: /only dynamically provisioned pvc can be resized/ },
  { reason: "not the cluster's IP family", message: /not configured (?:on this cluster|for dual-stack)/ },
  {
    reason: 'outside the range of cluster IPs',
    message: /failed to allocate IP [\d.]+: the provided (?:IP \S+ is not in the valid range|network does not match)/,
  },
  {
    reason: 'outside the range of node ports',
    message: /(?:Invalid value: |NodePort )(\d+): provided port is not in the valid range/,
    holds: (port) => Number(port) >= 1 && Number(port) <= 65535,
  },
];

/** Undefined unless every cause of the refusal is in the cluster's state. */
export function stateBehind({ accepted, message, causes }: ServerAnswer, object: JsonObject): string | undefined {
  if (accepted) return undefined;
  const reasons = (causes.length > 0 ? causes.map((cause) => cause.message) : [message]).map(
    (text) =>
      DEPENDENCES.find((dependence) => {
        const match = dependence.message.exec(text);
        return match && (dependence.holds?.(match[1] ?? '', object) ?? true);
      })?.reason,
  );
  return reasons.includes(undefined) ? undefined : reasons[0];
}
