// The values of a placeholder that are likeliest to make a finding go away.
import { mayBeEqual } from '../../../manifest/open-text.js';
import { keyOfSegment } from '../../../object/field-path.js';
import { canonicalJson, isObject, type Json } from '../../../object/json.js';
import { distinctBy } from '../../../object/maps.js';
import { type Gap, isWhollyUnknown } from './gaps.js';

/** The ends of each range, and the strings that mean something of their own to the server. */
const USUAL: readonly Json[] = [null, 0, 1, true, false, 65_535, 2 ** 31 - 1, 'None', '10.0.0.1', '0.0.0.0/0', '1%'];

interface Clues {
  /** The object with its stand-ins. */
  object: Json;
  standIn: Json | undefined;
  /** The messages of the findings in question, and of those that tell what the field takes. */
  messages: readonly string[];
}

export function guessesFor({ path, parts, isKey }: Gap, { object, standIn, messages }: Clues): Json[] {
  const text = messages.join('\n');
  const quoted = [...text.matchAll(/"([^"\n]+)"/g)].map(([, inside = '']) => inside);
  const name = keyOfSegment(path.at(-1) ?? '');
  const members = membersOf(object);
  const namesakes = members.filter(([key]) => key === name).map(([, value]) => value);
  const mentioned = members.flat().filter((one) => typeof one !== 'object' && one !== '' && text.includes(`${one}`));
  const shortest = parts.map((part, index) => (index % 2 === 0 ? part : 'a')).join('');
  const likely = [...namesakes, ...quoted, ...mentioned, shortest];
  if (Array.isArray(standIn)) likely.push(...quoted.flatMap((one) => [[{ name: one }], [one]]));
  else if (isObject(standIn)) {
    const maps = members.map(([, value]) => value).filter(isObject);
    likely.push(...quoted.map((one) => ({ name: one, emptyDir: {} })), ...maps);
  }
  const isOfAnyType = !isKey && (isWhollyUnknown(parts) || typeof standIn !== 'string');
  const fits = (guess: Json): boolean => isOfAnyType || (typeof guess === 'string' && mayBeEqual(parts, [guess]));
  // No value holds itself.
  const holdsItself = (guess: Json): boolean =>
    typeof standIn === 'string' && typeof guess === 'string' && guess.includes(standIn);
  const usual = USUAL.filter((guess) => guess !== null || isWhollyUnknown(parts));
  return distinctBy([...likely, ...usual], canonicalJson).filter((guess) => fits(guess) && !holdsItself(guess));
}

function membersOf(value: Json | undefined): [key: string, value: Json][] {
  if (Array.isArray(value)) return value.flatMap((item): [string, Json][] => [['', item], ...membersOf(item)]);
  if (!isObject(value)) return [];
  return Object.entries(value).flatMap(([key, member = null]): [string, Json][] => [
    [key, member],
    ...membersOf(member),
  ]);
}
