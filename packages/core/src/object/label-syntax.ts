import type { FieldPath } from './field-path.js';
import { type Finding, invalid } from './finding.js';
import type { JsonObject } from './json.js';
import { remembering } from './maps.js';
import { dnsSubdomainProblem, type NameCheck, nameSyntax } from './names.js';
import { show } from './show.js';

const nameProblem = nameSyntax({
  maxLength: 63,
  stray: /[^A-Za-z0-9_.-]/u,
  alphabet: 'letters, digits, "-", "_" and "."',
  misplaced: /^[_.-]|[_.-]$/,
  placement: 'start and end with a letter or digit',
});

/** The syntax of label keys, which annotation keys and finalizers share. */
export const keyProblem: NameCheck = remembering(findKeyProblem);

function findKeyProblem(key: string): string | undefined {
  const slash = key.indexOf('/');
  if (slash < 0) return nameProblem(key);
  if (key.includes('/', slash + 1)) return 'has more than one "/"';
  const inPrefix = dnsSubdomainProblem(key.slice(0, slash));
  if (inPrefix) return `has a prefix that ${inPrefix}`;
  const inName = nameProblem(key.slice(slash + 1));
  return inName && `has a name after "/" that ${inName}`;
}

export function describeBadKey(key: string): string | undefined {
  const problem = keyProblem(key);
  return problem && `the label key ${show(key)} ${problem}`;
}

export function labelValueProblem(value: string): string | undefined {
  return value === '' ? undefined : nameProblem(value);
}

export function describeBadValue(key: string, value: string): string | undefined {
  const problem = labelValueProblem(value);
  return problem && `the value ${show(value)} of label ${show(key)} ${problem}`;
}

/** Values that are no strings are a matter of type, and left to the caller. */
export function validateLabels(labels: JsonObject, path: FieldPath): Finding[] {
  const findings: Finding[] = [];
  for (const key of Object.keys(labels)) {
    const value = labels[key];
    const badKey = describeBadKey(key);
    const badValue = typeof value === 'string' && describeBadValue(key, value);
    if (badKey) findings.push(invalid(path, badKey));
    if (badValue) findings.push(invalid(path, badValue));
  }
  return findings;
}
