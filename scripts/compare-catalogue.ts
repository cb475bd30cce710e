// Holds the bundled catalogue against the real CRDs in the given files, and fails if it would refuse what they allow.
import { readFileSync } from 'node:fs';
import { crdsIn } from '../packages/core/src/manifest/background.js';
import { Source } from '../packages/core/src/manifest/source.js';
import { bundledCatalogue } from '../packages/core/src/schema/catalogue/bundled.js';
import type { CatalogueEntry } from '../packages/core/src/schema/catalogue/catalogue.js';
import { versionOfEntry } from '../packages/core/src/schema/catalogue/catalogued.js';
import { misspeltFor } from '../packages/core/src/schema/catalogue/misspelling.js';
import { type CustomKind, customKindOf } from '../packages/core/src/schema/custom/custom-kind.js';
import { memberSchema, type Structural } from '../packages/core/src/schema/custom/structural.js';

const OF_THE_SERVER = ['apiVersion', 'kind', 'metadata', 'status'];

/** Each with the last file that shows it. */
const faults = new Map<string, string>();
const [fields, lackedFields, lackedTypes] = [new Set<string>(), new Set<string>(), new Set<string>()];

for (const file of process.argv.slice(2)) {
  const crds = crdsIn({ source: new Source(file, readFileSync(file, 'utf8')), path: file, named: true });
  for (const custom of crds.map(customKindOf))
    for (const fault of custom ? faultsOf(custom) : []) faults.set(fault, file);
}
for (const type of lackedTypes) console.log(`not in the catalogue: ${type}`);
for (const [fault, file] of faults) console.log(`${fault} (${file})`);
console.log(`${fields.size} fields, of which the catalogue lacks ${lackedFields.size}. ${faults.size} false errors.`);
process.exitCode = faults.size > 0 || fields.size === 0 ? 1 : 0;

function* faultsOf({ group, kind, namespaced, versions }: CustomKind): Generator<string> {
  for (const [version, { schema }] of versions) {
    const type = `${group}/${version} ${kind}`;
    const entry = bundledCatalogue.find(`${group}/${version}`, kind);
    if (!entry) lackedTypes.add(type);
    else if (entry.namespaced !== namespaced) yield `${type}: the scope differs`;
    else yield* faultsAt(entry, `${type} `, schema, versionOfEntry(entry).schema, OF_THE_SERVER);
  }
}

function* faultsAt(
  entry: CatalogueEntry,
  path: string,
  real: Structural,
  ours: Structural,
  ignored: string[] = [],
): Generator<string> {
  if (!typesOf(real).every((type) => typesOf(ours).includes(type)) && typesOf(ours).length > 0)
    yield `${path}: takes ${typesOf(real).join(' or ')}, not only ${typesOf(ours).join(' or ')}`;
  // A CRD that leaves a value open says nothing of what its controller needs there.
  for (const name of real.properties.size > 0 ? ours.required : []) {
    if (!real.required.includes(name) || real.properties.get(name)?.default !== undefined)
      yield `${path}.${name}: is not required`;
  }
  for (const [name, field] of real.properties) {
    if (ignored.includes(name)) continue;
    const at = `${path}.${name}`;
    fields.add(at);
    const known = memberSchema(ours, name);
    if (known) yield* faultsAt(entry, at, field, known);
    else if (!ours.preserveUnknownFields) {
      lackedFields.add(at);
      const value = field.type === 'array' ? [] : field.type === 'object' ? {} : '';
      const meant = misspeltFor(name, { [name]: value }, ours, entry);
      if (meant) yield `${at}: is no misspelling of ${meant}`;
    }
  }
  if (real.items && ours.items) yield* faultsAt(entry, `${path}[]`, real.items, ours.items);
  if (typeof real.additionalProperties === 'object' && typeof ours.additionalProperties === 'object')
    yield* faultsAt(entry, `${path}.*`, real.additionalProperties, ours.additionalProperties);
}

function typesOf({ type, intOrString }: Structural): string[] {
  if (intOrString) return ['integer', 'string'];
  return type === 'number' ? ['integer', type] : [type].filter(Boolean);
}
