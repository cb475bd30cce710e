import { type Finding, forbidden } from '../../object/finding.js';
import type { KubeObject } from '../../object/identity.js';
import { objectAt } from '../../object/json.js';
import type { Attempt } from './attempt.js';
import type { Breach } from './evaluator.js';

/** A shorter value turns up in a message by chance. */
const SHORTEST_SECRET = 4;

export function findingOf(
  { cause, part, message, plainMessage = message, path, doubt }: Breach,
  { binding, denies, attempt }: { binding: string; denies: boolean; attempt: Attempt },
): Finding {
  const text = [attempt.object, attempt.old].some((one) => one && revealsSecret(message, one)) ? plainMessage : message;
  const finding: Finding = {
    ...forbidden([], cause === 'fatal' ? `with the binding ${binding}, ${text}` : text),
    writtenAt: path,
    severity: denies || cause === 'fatal' ? 'error' : 'warning',
    isUncertain: cause === 'unknown',
    offences: [[binding, part]],
    blocksOldOffenders: true,
  };
  return doubt ? doubted(finding, doubt) : finding;
}

export function doubted(finding: Finding, why: string): Finding {
  return finding.isUncertain
    ? finding
    : { ...finding, message: `${finding.message} (not certain: ${why})`, isUncertain: true };
}

/** Findings go into CI logs and reports, which more people can read than the Secret. */
function revealsSecret(message: string, object: KubeObject): boolean {
  if (object.kind !== 'Secret') return false;
  return Object.values(objectAt(object, 'data'))
    .flatMap((value) => (typeof value === 'string' ? [value, Buffer.from(value, 'base64').toString()] : []))
    .some((value) => value.length >= SHORTEST_SECRET && message.includes(value));
}
