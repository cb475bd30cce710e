import { placeholderIn } from '../../manifest/placeholders.js';
import { looksLikeSecret } from '../../manifest/secrets.js';
import type { Secrets } from '../../object/conceal.js';
import { formatPath, valueIn } from '../../object/field-path.js';
import type { RuleFinding } from '../../object/finding.js';
import type { KubeObject } from '../../object/identity.js';
import type { Provenance } from './unknowns/gaps.js';

const QUOTING_ADVICE = /; put it in quotes.*/;
const QUOTING_IN_VARIABLE = `; Kustomize drops the quotes around a placeholder, so put them in the variable's value, as in '"1"'`;

/** Says so if the finding is about a value that a variable was meant to fill. */
export function withPlaceholderHint<Found extends RuleFinding>(
  finding: Found,
  secrets: readonly Secrets[] | undefined,
  written?: KubeObject,
  { unknowns, substitution, isFilled, via }: Provenance = {},
): Found {
  const { field, writtenAt = field, message } = finding;
  const before = substitution?.before && valueIn(writtenAt, substitution.before);
  if (typeof before === 'string' && before.includes('${') && QUOTING_ADVICE.test(message))
    return { ...finding, message: message.replace(QUOTING_ADVICE, QUOTING_IN_VARIABLE) };
  const value = written && valueIn(writtenAt, written);
  const inPlainSight = placeholderIn(`${formatPath(field)} ${message}`);
  const name = inPlainSight ?? (typeof value === 'string' ? placeholderIn(value) : undefined);
  // A policy's message may quote the policy, in which nothing is filled in.
  if (name === undefined || unknowns?.isPlaceholder?.(name) || finding.rule.startsWith('policy/')) return finding;
  const isSecret = secrets !== undefined || (!inPlainSight && written && looksLikeSecret(written));
  const placeholder = isSecret ? 'a placeholder' : `the placeholder \${${name}}`;
  const hint = substitution
    ? `, since ${substitution.whyLeft}`
    : isFilled && via
      ? ', which nothing fills in on its way to the cluster'
      : "; set it with --var or the config's vars";
  return { ...finding, message: `${message} (it still holds ${placeholder}${hint})` };
}
