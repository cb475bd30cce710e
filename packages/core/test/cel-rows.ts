// Builders for the rows about custom resources in verdicts/.
import { crd, widget } from './support.js';

export const text = { type: 'string', maxLength: 100 };
export const integer = { type: 'integer' };
export const object = (properties, rest = {}) => ({ type: 'object', properties, ...rest });
export const list = (items, rest = {}) => ({ type: 'array', items, maxItems: 10, ...rest });
export const set = (items) => list(items, { 'x-kubernetes-list-type': 'set' });
export const keyed = (items, ...keys) =>
  list({ ...items, required: keys }, { 'x-kubernetes-list-type': 'map', 'x-kubernetes-list-map-keys': keys });
export const ruled = (schema, ...rules) => ({
  ...schema,
  'x-kubernetes-validations': rules.map((rule) => (typeof rule === 'string' ? { rule } : rule)),
});

/** One CRD with a field of its spec for each of `{ NAME: [schema, accepted values, refused values] }`. */
export function fieldsRow(kind, fields, rest = {}) {
  const entries = Object.entries(fields);
  const specs = (name, values) => values.map((value) => ({ [name]: value }));
  return {
    name: kind,
    crd: crd(object(Object.fromEntries(entries.map(([name, [schema]]) => [name, schema]))), { kind }),
    build: (spec) => widget(spec, kind),
    accepts: entries.flatMap(([name, [, accepted]]) => specs(name, accepted)),
    refuses: Object.fromEntries(
      entries.map(([name, [, , refused = []]]) => [`cel spec.${name}`, specs(name, refused)]),
    ),
    ...rest,
  };
}

/** The same for `{ NAME: [schema, old value, accepted values, refused values] }`. Each update changes one field. */
export function updatesRow(kind, fields, rest = {}) {
  const entries = Object.entries(fields);
  const old = Object.fromEntries(entries.flatMap(([name, [, value]]) => (value === undefined ? [] : [[name, value]])));
  return fieldsRow(
    kind,
    Object.fromEntries(entries.map(([name, [schema, , ...values]]) => [name, [schema, ...values]])),
    {
      old: widget(old, kind),
      build: (spec) => widget({ ...old, ...spec }, kind),
      ...rest,
    },
  );
}

/** Expressions that are true, and ones that end in an error. */
export function expressionsRow(kind, { hold, fail = [], ...rest }) {
  const rules = [...hold, ...fail.map((expression) => `[${expression}].size() == 1`)];
  const fieldOf = (expression) => `e${[...hold, ...fail].indexOf(expression)}`;
  return {
    name: kind,
    crd: crd(object(Object.fromEntries(rules.map((rule, index) => [`e${index}`, ruled(text, rule)]))), { kind }),
    build: (expression) => widget({ [fieldOf(expression)]: 'x' }, kind),
    accepts: hold,
    refuses: Object.fromEntries(fail.map((expression) => [`cel spec.${fieldOf(expression)}`, [expression]])),
    ...rest,
  };
}
