// The rules of an object's schema. Their faults are found as schema/ decodes it, and for a CRD's constraints in custom/.
import type { RuleInfo } from '../../object/rule.js';

export const apiVersion: RuleInfo = {
  id: 'kubernetes/api-version',
  severity: 'error',
  description: 'The API server does not serve this kind at this apiVersion.',
  remedy: 'Use an apiVersion and kind that are served, or set --kubernetes-version to that of your cluster.',
};

export const unknownKind: RuleInfo = {
  id: 'kubernetes/unknown-kind',
  severity: 'warning',
  description:
    'A custom kind has no CRD at hand and is in no catalogue, so its fields are not checked. Its metadata and every other rule still are. With --cluster, a kind that the cluster lacks is reported even if a catalogue has it.',
  remedy:
    'Supply the CRD with --crds or a catalogue with --schema-location, let --allow-remote look for a schema, or leave the kind out with --skip.',
};

export const unknownField: RuleInfo = {
  id: 'kubernetes/unknown-field',
  severity: 'error',
  description: 'The kind has no such field. Names are case-sensitive.',
  remedy: "Correct the field's spelling or indentation, or remove it.",
};

export const catalogueField: RuleInfo = {
  id: 'kubernetes/catalogue-field',
  severity: 'warning',
  description:
    "A catalogue's schema has no such field, and the name is no plain misspelling. The cluster's CRD may be older or newer, and have it.",
  remedy: 'Correct or remove the field, or supply the CRD with --crds or "crds" in keelguard.yaml.',
};

export const catalogueValue: RuleInfo = {
  id: 'kubernetes/catalogue-value',
  severity: 'warning',
  description:
    "A value breaks an enum, a pattern, a bound, a format or another constraint of a catalogue's schema. The cluster's CRD may be older or newer, and allow it.",
  remedy: 'Correct the value, or supply the CRD with --crds or "crds" in keelguard.yaml.',
};

export const droppedField: RuleInfo = {
  id: 'kubernetes/dropped-field',
  severity: 'warning',
  description: 'The API server accepts the object, but drops this field in silence, since its feature gate is off.',
  remedy: 'Remove the field, or name the gate under "featureGates" in keelguard.yaml if your cluster has it on.',
};

export const type: RuleInfo = {
  id: 'kubernetes/type',
  severity: 'error',
  description: 'A value has the wrong type, or is an integer too large for its field.',
  remedy: 'Write a value of the type that the field takes.',
};

export const format: RuleInfo = {
  id: 'kubernetes/format',
  severity: 'error',
  description: 'A string is not a quantity, base64, a time, or whatever other format its field takes.',
  remedy: 'Write the value in the format that the message describes.',
};

export const schema: RuleInfo = {
  id: 'kubernetes/schema',
  severity: 'error',
  description:
    "A custom resource breaks a constraint of its CRD: a required field, an enum, a pattern, a bound, a length, a list's uniqueness, or an embedded resource's metadata.",
  remedy: 'Change the value to one that the schema allows.',
};

export const size: RuleInfo = {
  id: 'kubernetes/size',
  severity: 'error',
  description: 'The object is larger than the 3 MiB that the API server takes in one request.',
  remedy: 'Split the object, or keep its bulk outside the cluster.',
};
