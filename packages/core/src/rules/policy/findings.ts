import { doubted, type Finding, forbidden } from '../../object/finding.js';
import type { Breach } from './evaluator.js';

export function findingOf(
  { cause, part, message, path, doubt }: Breach,
  { binding, denies }: { binding: string; denies: boolean },
): Finding {
  const finding: Finding = {
    ...forbidden([], cause === 'fatal' ? `with the binding ${binding}, ${message}` : message),
    writtenAt: path,
    severity: denies || cause === 'fatal' ? 'error' : 'warning',
    isUncertain: cause === 'unknown',
    isUnevaluated: cause === 'unknown' || doubt !== undefined,
    offences: [[binding, part]],
    blocksOldOffenders: true,
  };
  return doubt ? doubted(finding, doubt) : finding;
}
