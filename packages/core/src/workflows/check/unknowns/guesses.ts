// The values of a placeholder that are likeliest to make a finding go away.
import { mayBeEqual } from '../../../manifest/open-text.js';
import { type FieldPath, stepOf } from '../../../object/field-path.js';
import type { Finding } from '../../../object/finding.js';
import { canonicalJson, isObject, type Json } from '../../../object/json.js';
import { distinctBy } from '../../../object/maps.js';
import { TEXT, type Type } from '../../../schema/built-in/catalog.js';
import { type Gap, isWhollyUnknown } from './gaps.js';

const ENDS_OF_RANGES = [1, 0, true, false, 65_535, 2 ** 31 - 1, '1%'];
/** Each means something of its own to the server, or has a format that no name has. */
const SPECIAL = ['None', 'ReplicationController', '192.0.2.1', '0.0.0.0/0'];

const SAMPLE_DEPTH = 3;

interface Clues {
  /** The object with its stand-ins. */
  object: Json;
  type: Type | undefined;
  standIn: Json;
  /** Those in question, and those that tell what the field takes. */
  findings: readonly Finding[];
}

export function guessesFor({ path, parts, isKey }: Gap, { object, type, standIn, findings }: Clues): Json[] {
  const text = findings.map(({ message }) => message).join('\n');
  const quoted = [...new Set(Array.from(text.matchAll(/"([^"\n]+)"/g), ([, inside = '']) => inside))];
  const members = membersOf(object);
  const namesakes = members.filter(([key]) => key === nameOf(path)).map(([, value]) => value);
  const mentioned = members.flat().filter((one) => typeof one !== 'object' && one !== '' && text.includes(`${one}`));
  const shortest = parts.map((part, index) => (index % 2 === 0 ? part : 'a')).join('');
  const missing = isKey ? findings.map(({ field }) => nameOf(field)) : [];
  const likely = [...missing, ...quoted, ...namesakes, ...mentioned, shortest];
  if (typeof standIn === 'object') {
    const maps = members.map(([, value]) => value).filter(isObject);
    const items = [...quoted, 'a'].flatMap((name) => [{ name }, { name, emptyDir: {} }]);
    const samples = [...quoted, 'a'].map((one) => sampleOf(type, one, SAMPLE_DEPTH));
    const switches = membersOf(samples[0]).flatMap(([name, value]) => (value === true ? [{ [name]: true }] : []));
    return distinctBy(
      [...samples, ...switches, ...items, ...items.map((item) => [item]), ...maps, null],
      canonicalJson,
    ).filter((guess) => guess === null || Array.isArray(guess) === Array.isArray(standIn));
  }
  const isOfAnyType = !isKey && (isWhollyUnknown(parts) || typeof standIn !== 'string');
  const fits = (guess: Json): boolean => isOfAnyType || (typeof guess === 'string' && mayBeEqual(parts, [guess]));
  // No value holds itself.
  const holdsItself = (guess: Json): boolean => typeof guess === 'string' && guess.includes(`${standIn}`);
  const all = [...likely, ...ENDS_OF_RANGES, ...SPECIAL, ...(isWhollyUnknown(parts) ? [null] : [])];
  return distinctBy(all, canonicalJson).filter((guess) => fits(guess) && !holdsItself(guess));
}

function nameOf(path: FieldPath): string | number {
  return stepOf(path.at(-1) ?? '');
}

/** With every field set that takes the text or a boolean. */
function sampleOf(type: Type | undefined, text: string, depth: number): Json {
  if (type?.form === 'scalar') return type === TEXT ? text : type.scalar.accepts(true) || null;
  if (depth === 0) return null;
  if (type?.form === 'list') return [sampleOf(type.of, text, depth)];
  if (type?.form === 'map') return { [text]: sampleOf(type.of, text, depth - 1) };
  if (type?.form !== 'struct') return null;
  return Object.fromEntries([...type.members.fields].map(([name, inner]) => [name, sampleOf(inner, text, depth - 1)]));
}

function membersOf(value: Json | undefined): [key: string, value: Json][] {
  if (Array.isArray(value)) return value.flatMap((item): [string, Json][] => [['', item], ...membersOf(item)]);
  if (!isObject(value)) return [];
  return Object.entries(value).flatMap(([key, member = null]): [string, Json][] => [
    [key, member],
    ...membersOf(member),
  ]);
}
