// A catalogue may be older or newer than the cluster's CRD, so of its faults only those that no release mends stay errors.
import { type FieldPath, formatPath, stepOf, valueIn } from '../../../object/field-path.js';
import { notFound, type RuleFinding, under } from '../../../object/finding.js';
import type { KubeObject } from '../../../object/identity.js';
import { objectAt } from '../../../object/json.js';
import { show } from '../../../object/show.js';
import type { CatalogueEntry } from '../../../schema/catalogue/catalogue.js';
import { versionOfEntry } from '../../../schema/catalogue/catalogued.js';
import { misspeltFor } from '../../../schema/catalogue/misspelling.js';
import { memberSchema, type Structural } from '../../../schema/custom/structural.js';
import { cel } from '../cel.js';
import * as rules from '../decoding.js';
import { subjects } from '../subjects.js';

const OF_VALUES = [rules.schema.id, rules.format.id, cel.id, subjects.apply.id];
const OF_SCHEMA = [...OF_VALUES, rules.unknownField.id, rules.type.id, subjects.createOnly.id];

/**
 * @param findings are those that the object would get if the entry were its CRD
 * @param isUnserved tells that a live cluster lacks the kind
 */
export function asFoundByCatalogue(
  findings: RuleFinding[],
  object: KubeObject,
  entry: CatalogueEntry,
  isUnserved: boolean,
): RuleFinding[] {
  const root = versionOfEntry(entry).schema;
  // The server counts the keys of a map after it has dropped those that it does not know.
  const pruned = new Set(
    findings.filter(({ rule }) => rule === rules.unknownField.id).map(({ field }) => formatPath(field.slice(0, -1))),
  );
  const isOfPruning = ({ rule, type, field }: RuleFinding): boolean =>
    rule === rules.schema.id && type === 'FieldValueInvalid' && pruned.has(formatPath(field));
  const weighed = findings
    .filter((finding) => !isOfPruning(finding))
    .map((finding) => {
      const { rule, type, field } = finding;
      if (!OF_SCHEMA.includes(rule)) return finding;
      const holder = holderOf(field, root);
      if (holder === 'metadata') return finding;
      const by = (id: string, message = finding.message): RuleFinding => ({
        ...finding,
        rule: id,
        message: `${message} (by ${entry.catalogue})`,
      });
      if (rule === rules.schema.id && type === 'FieldValueRequired') return by(rule);
      if (rule !== rules.unknownField.id) return by(OF_VALUES.includes(rule) ? rules.catalogueValue.id : rule);
      const name = String(stepOf(field.at(-1) ?? ''));
      // Releases repeat a name at other levels, but none moves a field out of the spec.
      if (holder === root && root.properties.get('spec')?.properties.has(name)) return by(rule);
      const meant = holder && misspeltFor(name, objectAt(valueIn(field.slice(0, -1), object)), holder, entry);
      return meant
        ? by(rule, `unknown field ${show(name)}; did you mean ${show(meant)}?`)
        : by(rules.catalogueField.id);
    });
  if (!isUnserved) return weighed;
  const message = `the cluster does not serve ${object.kind} of ${object.apiVersion}, and no CRD is at hand for it, so only ${entry.catalogue} judged its fields`;
  return [under(rules.unknownKind, notFound(['kind'], message)), ...weighed];
}

/** False for a finding that `asFoundByCatalogue` may turn into a warning. */
export function holdsForAnyCrd({ rule, type }: RuleFinding): boolean {
  return type === 'FieldValueRequired' || !(OF_VALUES.includes(rule) || rule === rules.unknownField.id);
}

/** The schema of the map that has the field. An object's metadata is the server's, and no catalogue's. */
function holderOf(field: FieldPath, root: Structural): Structural | 'metadata' | undefined {
  let holder: Structural | undefined;
  let schema: Structural | undefined = root;
  for (const segment of field) {
    if (segment === 'metadata' && (schema === root || schema?.embeddedResource)) return 'metadata';
    holder = schema;
    schema = typeof segment === 'number' ? schema?.items : schema && memberSchema(schema, String(stepOf(segment)));
  }
  return holder;
}
