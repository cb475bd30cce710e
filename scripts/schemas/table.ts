// The table of all releases, to and from the schema of each.
import { isDeepStrictEqual } from 'node:util';
import type { SchemaData, TypeExpression, Versioned } from '../../packages/core/src/release/data-format.js';
import { ServerSchema } from '../../packages/core/src/release/open-api.js';

/** By minor version. */
export type Schemas = Map<number, ServerSchema>;

export function splitTable({ kinds, types, atomic }: SchemaData): Schemas {
  const minors = new Set(Object.values(kinds).flatMap((spans) => spans.flatMap(minorsOf)));
  return new Map(
    [...minors].map((minor) => {
      const schema = new ServerSchema();
      const inRelease = <Value>(spans: Versioned<Value>[]): Value | undefined =>
        spans.find((span) => minorsOf(span).includes(minor))?.[2];
      // The table does not say which releases have a type, so each has those that its kinds reach.
      const reach = (expression: TypeExpression): void => {
        const name = /[\w.]+(?=!?$)/.exec(expression)?.[0] ?? '';
        if (!types[name] || schema.types.has(name)) return;
        const fields = Object.entries(types[name]).flatMap(([field, spans]) => {
          const type = typeof spans === 'string' ? spans : inRelease(spans);
          return type ? [[field, type] as const] : [];
        });
        schema.types.set(name, Object.fromEntries(fields));
        if (atomic.includes(name)) schema.atomic.add(name);
        for (const [, type] of fields) reach(type);
      };
      for (const [key, spans] of Object.entries(kinds)) {
        const kind = inRelease(spans);
        if (!kind) continue;
        schema.kinds.set(key, kind);
        reach(kind.type);
      }
      return [minor, schema];
    }),
  );
}

export function joinTable(byMinor: Schemas): SchemaData {
  const releases = [...byMinor].sort(([a], [b]) => a - b);
  const schemas = releases.map(([, schema]) => schema);
  function acrossReleases<Value>(read: (schema: ServerSchema) => Value | undefined): Versioned<Value>[] {
    const spans: Versioned<Value>[] = [];
    for (const [minor, schema] of releases) {
      const value = read(schema);
      if (value === undefined) continue;
      const previous = spans.at(-1);
      if (previous?.[1] === minor - 1 && isDeepStrictEqual(previous[2], value)) previous[1] = minor;
      else spans.push([minor, minor, value]);
    }
    return spans;
  }

  const data: SchemaData = { kinds: {}, types: {}, atomic: sortedUnion(schemas.map(({ atomic }) => [...atomic])) };
  for (const key of sortedUnion(schemas.map(({ kinds }) => [...kinds.keys()])))
    data.kinds[key] = acrossReleases(({ kinds }) => kinds.get(key));
  for (const name of sortedUnion(schemas.map(({ types }) => [...types.keys()]))) {
    const shapes = schemas.map(({ types }) => types.get(name)).filter((shape) => shape !== undefined);
    const fields: SchemaData['types'][string] = {};
    for (const field of sortedUnion(shapes.map((shape) => Object.keys(shape)))) {
      const first = shapes[0]?.[field];
      const isConstant = first !== undefined && shapes.every((shape) => shape[field] === first);
      fields[field] = isConstant ? first : acrossReleases(({ types }) => types.get(name)?.[field]);
    }
    data.types[name] = fields;
  }
  return data;
}

/** Compact, yet a new release shows as a readable diff. */
export function formatTable({ kinds, types, atomic }: SchemaData): string {
  const entryPerLine = (record: Record<string, unknown>): string =>
    `{\n${Object.entries(record)
      .map(([key, value]) => `${JSON.stringify(key)}: ${JSON.stringify(value)}`)
      .join(',\n')}\n}`;
  return `{\n"kinds": ${entryPerLine(kinds)},\n"types": ${entryPerLine(types)},\n"atomic": ${JSON.stringify(atomic)}\n}\n`;
}

function minorsOf([first, last]: Versioned<unknown>): number[] {
  return Array.from({ length: last - first + 1 }, (_, index) => first + index);
}

function sortedUnion(lists: string[][]): string[] {
  return [...new Set(lists.flat())].sort();
}
