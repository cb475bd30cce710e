// The server's validation of a custom resource by its CRD.
import { type FieldPath, formatPath, isWithin } from '../../../object/field-path.js';
import { type FindingType, invalid, type RuleFinding, under } from '../../../object/finding.js';
import type { KubeObject } from '../../../object/identity.js';
import { type JsonObject, stringAt, valueAt } from '../../../object/json.js';
import { veiled } from '../../../object/unknown-value.js';
import type { Submission } from '../../../schema/apply/requests.js';
import { Correlation } from '../../../schema/custom/correlation.js';
import type { CustomVersion } from '../../../schema/custom/custom-version.js';
import * as rules from '../decoding.js';
import { subjects } from '../subjects.js';
import { validateRules } from './cel/validate.js';
import { mergeFindings } from './merge-findings.js';
import { validateValue } from './openapi.js';
import { checkScale } from './scale.js';

/** After such a fault the server runs no CEL, since the rules count on types, required fields and bounds. */
const BLOCKING: readonly FindingType[] = [
  'FieldValueTypeInvalid',
  'FieldValueRequired',
  'FieldValueNotSupported',
  'FieldValueTooLong',
  'FieldValueTooMany',
];

/** Adds to the findings of decoding. */
export function validateCustom(submission: Submission, version: CustomVersion): RuleFinding[] {
  if (submission.findings.some(({ rule }) => rule === rules.size.id)) return submission.findings;
  const { release } = submission.schema.catalog;
  const { schema } = version;
  const [object, old] = version.asValidated(submission, submission.update?.stored);
  const correlation = old && new Correlation(object, old, schema);
  const ratchets = release.has('CRDValidationRatcheting');
  const faults = validateValue(object, schema, { release, correlation: ratchets ? correlation : undefined });
  const findings = mergeFindings(submission.findings, [...faults, ...scaleFaults(object, version, faults)]);
  const { unknownFields = [] } = submission;
  const blocks = ({ type, field }: RuleFinding): boolean =>
    BLOCKING.includes(type) && !unknownFields.some((unknown) => isWithin(field, unknown));
  const isBlocked = stringAt(object, 'metadata', 'name') === '' || findings.some(blocks);
  const breachesOf = (one: JsonObject): RuleFinding[] => validateRules(one, schema, correlation, release);
  const broken = isBlocked || !schema.hasValidations ? [] : certainBreaches(object, unknownFields, breachesOf);
  return [...findings, ...broken, ...warnIfDeprecated(submission.object, version)];
}

/** The stand-ins are asked too, since a list that is matched by an unknown key would seem changed. */
function certainBreaches(
  object: JsonObject,
  unknownFields: readonly FieldPath[],
  breachesOf: (object: JsonObject) => RuleFinding[],
): RuleFinding[] {
  const found = breachesOf(object);
  if (found.length === 0 || unknownFields.length === 0) return found;
  const places = new Set(found.map(({ field }) => formatPath(field)));
  return breachesOf(veiled(object, unknownFields)).filter(({ field }) => places.has(formatPath(field)));
}

/** Leaves out the fields that the schema has already refused. */
function scaleFaults(object: JsonObject, { definition }: CustomVersion, faults: RuleFinding[]): RuleFinding[] {
  return checkScale(object, valueAt(definition, 'subresources', 'scale'))
    .filter(({ field }) => !faults.some((fault) => formatPath(fault.field) === formatPath(field)))
    .map((finding) => under(rules.schema, finding));
}

function warnIfDeprecated({ apiVersion, kind }: KubeObject, { definition }: CustomVersion): RuleFinding[] {
  if (valueAt(definition, 'deprecated') !== true) return [];
  const message =
    valueAt(definition, 'deprecationWarning') ??
    `the CRD of ${kind} has deprecated ${apiVersion}; move to a newer version`;
  return typeof message === 'string' && message !== ''
    ? [under(subjects.deprecated, invalid(['apiVersion'], message))]
    : [];
}
