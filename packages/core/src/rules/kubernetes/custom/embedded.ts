import type { FieldPath } from '../../../object/field-path.js';
import { type Finding, invalid, required } from '../../../object/finding.js';
import { isNumeric, type JsonObject, objectAt, stringAt, valueAt } from '../../../object/json.js';
import { dnsLabelProblem, letterLabelProblem, type NameCheck, pathSegmentProblem } from '../../../object/names.js';
import { show } from '../../../object/show.js';
import { isApiVersion, validateObjectMeta } from '../object-meta.js';

const TYPE_FIELDS: [string, NameCheck][] = [
  ['apiVersion', (text) => (text !== '' && isApiVersion(text) ? undefined : 'is not VERSION or GROUP/VERSION')],
  ['kind', (text) => letterLabelProblem(text.toLowerCase())],
];
const NAME_FIELDS: [string, NameCheck][] = [
  ['name', pathSegmentProblem],
  // A prefix may be "." or "..", since more follows.
  ['generateName', (prefix) => pathSegmentProblem(`${prefix}x`)],
  ['namespace', dnsLabelProblem],
];

/** An object inside another, under x-kubernetes-embedded-resource. It needs a type, but no name. */
export function checkEmbeddedResource(object: JsonObject, path: FieldPath): Finding[] {
  const findings = validateObjectMeta(objectAt(object, 'metadata'), [...path, 'metadata']);
  for (const [field, check] of TYPE_FIELDS) {
    const value = object[field];
    const problem = typeof value === 'string' ? check(value) : 'is not a string';
    if (value === undefined) findings.push(required([...path, field], `an embedded resource needs ${show(field)}`));
    else if (problem) findings.push(invalid([...path, field], `${show(value)} ${problem}`));
  }
  const generation = valueAt(object, 'metadata', 'generation');
  if (isNumeric(generation) && generation < 0)
    findings.push(
      invalid([...path, 'metadata', 'generation'], `the generation is ${generation}, but must be 0 or more`),
    );
  for (const [field, check] of NAME_FIELDS) {
    const value = stringAt(object, 'metadata', field);
    const problem = value && check(value);
    if (problem) findings.push(invalid([...path, 'metadata', field], `${show(value)} ${problem}`));
  }
  return findings;
}
