// How server-side apply divides a value, by the schema of a built-in or a custom kind.
import type { ListKeys, Type } from '../built-in/catalog.js';
import { memberSchema, type Structural } from '../custom/structural.js';

export interface Layout {
  /** For a map: whether it is replaced whole. */
  isAtomic?: boolean;
  /** For a list that is not replaced whole. */
  keys?: ListKeys;
  /** For a map: whether its schema has a field of that name, as opposed to taking any key. */
  declares?(name: string): boolean;
  /** For a custom kind: the JSON type that its schema asks for, if any. */
  type?: string;
  member(name: string): Layout;
  item(): Layout;
}

/** With no schema, maps go by key and lists are replaced whole. */
const FREE: Layout = { member: () => FREE, item: () => FREE };

export function builtInLayout(type: Type | undefined): Layout {
  switch (type?.form) {
    case 'struct':
      return {
        ...FREE,
        isAtomic: type.isAtomic,
        declares: (name) => type.members.fields.has(name),
        member: (name) => builtInLayout(type.members.fields.get(name)),
      };
    case 'map':
      return { ...FREE, isAtomic: type.isAtomic, member: () => builtInLayout(type.of) };
    case 'list':
      return { ...FREE, keys: type.keys, item: () => builtInLayout(type.of) };
    case 'any':
      return { ...FREE, isAtomic: true };
    default:
      return FREE;
  }
}

export function customLayout(schema: Structural | undefined, metadata: Layout, isResource = true): Layout {
  if (!schema) return FREE;
  const inner = (of: Structural | undefined): Layout => customLayout(of, metadata, of?.embeddedResource);
  const { items, listType, listMapKeys } = schema;
  const keys: ListKeys = listMapKeys.map((key) => [key, items?.properties.get(key)?.default]);
  return {
    isAtomic: schema.mapType === 'atomic',
    keys: listType === 'set' || listType === 'map' ? keys : undefined,
    type: schema.type,
    declares: (name) => schema.properties.has(name) || (isResource && name === 'metadata'),
    member: (name) => (isResource && name === 'metadata' ? metadata : inner(memberSchema(schema, name))),
    item: () => inner(items),
  };
}
