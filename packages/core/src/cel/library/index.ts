import { groupBy } from '../../object/maps.js';
import { addresses } from './addresses.js';
import { conversions } from './conversions.js';
import type { Implementation, Kinds } from './define.js';
import { formats } from './formats.js';
import { lists } from './lists.js';
import { operators } from './operators.js';
import { optionals } from './optionals.js';
import { quantities } from './quantities.js';
import { regex } from './regex.js';
import { strings } from './strings.js';
import { time } from './time.js';
import { urls } from './urls.js';
import { versions } from './versions.js';

const LIBRARIES = [
  operators,
  conversions,
  time,
  strings,
  regex,
  lists,
  optionals,
  urls,
  addresses,
  quantities,
  versions,
  formats,
];

let byName: Map<string, Implementation[]> | undefined;

/** The table is built on first use, which most runs never reach. */
export function implementationsOf(name: string): readonly Implementation[] {
  byName ??= groupBy(LIBRARIES.flatMap((library) => library()).flatMap(byArity), (entry) => entry.name);
  return byName.get(name) ?? [];
}

/** One implementation for each number of operands that it takes. */
function byArity(entry: Implementation): Implementation[] {
  const kinds = entry.kinds.map((kind) => kind.replace('?', '')) as Kinds;
  return entry.kinds.at(-1)?.endsWith('?')
    ? [kinds.slice(0, -1), kinds].map((some) => ({ ...entry, kinds: some }))
    : [entry];
}
