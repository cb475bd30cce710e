// The server looks a zone up in the IANA database by its exact name. Intl has that database, but also takes other
// letter cases, and abbreviations of its own.

import { orNothing } from '../../../object/attempt.js';
import { getOrCreate } from '../../../object/maps.js';

const SHORT_NAMES = 'CET EET EST GB GMT HST MET MST NZ PRC ROC ROK UCT UTC WET'.split(' ');
const SPELLING = /^[A-Z][\w+-]*(?:\/[A-Z][\w+-]*)*$/;

/** What is wrong, to follow the name in a sentence. */
export function timeZoneProblem(name: string): string | undefined {
  const resolved = resolve(name);
  if (resolved && resolved !== name && resolved.toLowerCase() === name.toLowerCase())
    return `is not a time zone; write "${resolved}"`;
  const isExact = name.length <= 3 ? SHORT_NAMES.includes(name) : SPELLING.test(name) && !name.startsWith('SystemV/');
  return (resolved && isExact) || name === 'Factory'
    ? undefined
    : 'is not an IANA time zone, such as "Europe/Paris" or "Etc/UTC"';
}

// The first formatter takes longer than a small check, so one is made only for an alias or a slip, and only once.
const resolutions = new Map<string, string>();

function resolve(name: string): string | undefined {
  if (resolutions.size === 0)
    for (const zone of ['UTC', ...Intl.supportedValuesOf('timeZone')]) resolutions.set(zone, zone);
  const ask = (): string => new Intl.DateTimeFormat('en', { timeZone: name }).resolvedOptions().timeZone;
  return orNothing(() => getOrCreate(resolutions, name, ask));
}
