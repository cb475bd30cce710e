import { placeholderIn } from '../../manifest/placeholders.js';
import { looksLikeSecret } from '../../manifest/secrets.js';
import type { Unknowns } from '../../manifest/unknowns.js';
import type { Secrets } from '../../object/conceal.js';
import { formatPath, valueIn } from '../../object/field-path.js';
import type { RuleFinding } from '../../object/finding.js';
import type { KubeObject } from '../../object/identity.js';

/** Says so if the finding is about a value that a variable was meant to fill. */
export function withPlaceholderHint<Found extends RuleFinding>(
  finding: Found,
  secrets: readonly Secrets[] | undefined,
  written?: KubeObject,
  unknowns?: Unknowns,
): Found {
  const { field, writtenAt = field, message } = finding;
  const value = written && valueIn(writtenAt, written);
  const inPlainSight = placeholderIn(`${formatPath(field)} ${message}`);
  const name = inPlainSight ?? (typeof value === 'string' ? placeholderIn(value) : undefined);
  // A policy's message may quote the policy, in which nothing is filled in.
  if (name === undefined || unknowns?.isPlaceholder?.(name) || finding.rule.startsWith('policy/')) return finding;
  const isSecret = secrets !== undefined || (!inPlainSight && written && looksLikeSecret(written));
  const placeholder = isSecret ? 'a placeholder' : `the placeholder \${${name}}`;
  return { ...finding, message: `${message} (it still holds ${placeholder}; set it with --var or the config's vars)` };
}
