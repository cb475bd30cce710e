// Server-side apply is less strict than create about a custom resource's unknown fields: it drops some without a word.
import type { FieldPath } from '../../../object/field-path.js';
import type { RuleFinding } from '../../../object/finding.js';
import { memberSchema, type Structural } from '../../../schema/custom/structural.js';
import { unknownField } from '../decoding.js';
import { subjects } from '../subjects.js';

export function withSilentPruning(findings: RuleFinding[], root: Structural): RuleFinding[] {
  return findings.map((finding) =>
    finding.rule === unknownField.id && isDroppedSilently(finding.field, root)
      ? { ...finding, rule: subjects.dubious.id, message: `${finding.message} (server-side apply drops it)` }
      : finding,
  );
}

/** That is anywhere below a schema that preserves unknown fields, and in a map whose schema names no field. */
function isDroppedSilently(field: FieldPath, root: Structural): boolean {
  let schema: Structural | undefined = root;
  let isPreserving = root.preserveUnknownFields;
  for (const segment of field.slice(0, -1)) {
    if (segment === 'metadata' && (schema === root || schema.embeddedResource)) return false;
    schema = typeof segment === 'string' ? memberSchema(schema, segment) : schema.items;
    if (!schema) return true;
    isPreserving ||= schema.preserveUnknownFields;
  }
  return isPreserving || (schema !== root && !schema.embeddedResource && schema.properties.size === 0);
}
