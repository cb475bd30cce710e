// A CronJob's schedule, as the Go parser behind it reads it. Libraries for Node take other dialects.

import { counted, listed, show } from '../../../object/show.js';
import { isGoDuration } from '../../../object/time.js';

interface Column {
  name: string;
  min: number;
  max: number;
  /** Names for the values, from `min` on. */
  words?: string[];
}

const COLUMNS: readonly Column[] = [
  { name: 'minute', min: 0, max: 59 },
  { name: 'hour', min: 0, max: 23 },
  { name: 'day of the month', min: 1, max: 31 },
  { name: 'month', min: 1, max: 12, words: 'jan feb mar apr may jun jul aug sep oct nov dec'.split(' ') },
  { name: 'day of the week', min: 0, max: 6, words: 'sun mon tue wed thu fri sat'.split(' ') },
];
const SHORTHANDS = ['@yearly', '@annually', '@monthly', '@weekly', '@daily', '@midnight', '@hourly'];
const EVERY = '@every ';

/** What is wrong, to follow the schedule in a sentence. */
export function scheduleProblem(schedule: string): string | undefined {
  if (schedule.startsWith(EVERY))
    return isGoDuration(schedule.slice(EVERY.length)) ? undefined : 'needs a duration such as 1h30m after "@every"';
  if (schedule.startsWith('@'))
    return SHORTHANDS.includes(schedule) ? undefined : `is not ${listed([...SHORTHANDS, '@every DURATION'], 'or')}`;

  const fields = schedule.split(/\p{White_Space}/u).filter(Boolean);
  if (fields.length !== COLUMNS.length)
    return `has ${counted(fields.length, 'field')}, but needs 5: ${listed(COLUMNS.map(({ name }) => name))}`;
  for (const [index, column] of COLUMNS.entries()) {
    const bad = fields[index]?.split(',').find((range) => range !== '' && !isRange(range, column));
    if (bad)
      return `has ${show(bad)} as the ${column.name}, which takes *, or numbers and ascending ranges from ${column.min} to ${column.max}, with any /STEP above 0`;
  }
  return undefined;
}

function isRange(text: string, { min, max, words = [] }: Column): boolean {
  const [range = '', step = '1', ...surplus] = text.split('/');
  if (surplus.length > 0 || !(integerOf(step) > 0)) return false;
  const bounds = range.split('-');
  if (bounds[0] === '*' || bounds[0] === '?') return true;
  const [first = NaN, last = first] = bounds.map((bound) => {
    const word = words.indexOf(bound.toLowerCase());
    return word < 0 ? integerOf(bound) : min + word;
  });
  return bounds.length <= 2 && min <= first && first <= last && last <= max;
}

function integerOf(text: string): number {
  return /^\+?\d+$/.test(text) && Number(text) < 2 ** 63 ? Number(text) : NaN;
}
