// Tells whether the server's refusal of a dry run is the one that a finding foretells.
import { formatPath } from '@keelguard/core/object/field-path';
import { nanosOf } from '@keelguard/core/object/quantity';
import type { ObjectFinding } from '@keelguard/core/report/result';
import { type ApiError, isFromAdmission } from '../client/errors.js';

const BUILT_IN: Record<string, RegExp> = {
  'admission/pod-security': /violates PodSecurity/,
  // A default that conflicts with what is written is found by validation.
  'admission/limit-range':
    /usage per (?:Container|Pod|PersistentVolumeClaim)|limit to request ratio|is invalid: .*\.resources\b/,
  'admission/quota': /(?:exceeded|failed) quota: /,
  'admission/allocation': /already allocated/,
  'admission/pod': /must not be provided in pod spec|[Oo]verhead|conflict: runtimeClass|mirror pod/,
};

const EXCESS = /exceeded quota: .*?, requested: (\S+), used: \S+, limited: (\S+)/;

export function isForetold(refusal: ApiError, { rule, made, field }: ObjectFinding): boolean {
  const { message, causes } = refusal;
  if (rule.startsWith('policy/')) return namesPolicy(message, rule);
  if (isFromAdmission(refusal)) return false;
  if (BUILT_IN[rule]?.test(message)) return true;
  const place = formatPath(made?.field ?? field);
  const isThere = ({ field }: { field: string }): boolean =>
    field !== '' && (place.startsWith(field) || field.startsWith(place));
  return rule === 'admission/pod' && refusal.status === 422 && causes.some(isThere);
}

/** The server quotes the name of its own policy, and Keelguard's webhook gives the rule's id. */
function namesPolicy(message: string, rule: string): boolean {
  const name = rule.slice('policy/'.length);
  const isQuoted = [`Policy '${name}'`, `policy '${name}'`, `policy "${name}"`].some((words) =>
    message.includes(words),
  );
  return isQuoted || message.split(/[\s[\]():;,]+/).includes(rule);
}

/** Whether the object would fit into the quota, if others did not use it. */
export function isCrowdedOut({ message }: ApiError): boolean {
  if (!message.includes('exceeded quota: ')) return false;
  const [, requested = '', limited = ''] = EXCESS.exec(message) ?? [];
  const limits = amountsIn(limited);
  return [...amountsIn(requested)].every(([resource, nanos]) => nanos <= (limits.get(resource) ?? nanos));
}

function amountsIn(list: string): Map<string, bigint> {
  const pairs = list.split(',').map((pair) => pair.split('='));
  return new Map(pairs.map(([resource = '', amount]) => [resource, nanosOf(amount)]));
}
