import { distance } from 'fastest-levenshtein';
import { show } from './show.js';

const MAX_EDITS = 3;
/** Every fault asks anew, so many faults among many candidates would otherwise take their product in time. */
const MAX_CANDIDATES = 500;

/** The candidate that the word is most likely a slip for. Letter case, "-" and "_" cost nothing. */
export function closest(word: string, candidates: Iterable<string>): string | undefined {
  const wanted = normalize(word);
  let best: string | undefined;
  let bestDistance = Math.min(MAX_EDITS, Math.ceil(wanted.length / 4)) + 1;
  let count = 0;
  for (const candidate of candidates) {
    if (++count > MAX_CANDIDATES) break;
    const offered = normalize(candidate);
    if (Math.abs(offered.length - wanted.length) >= bestDistance) continue;
    const edits = isSwap(wanted, offered) ? 1 : distance(wanted, offered);
    if (edits < bestDistance) [best, bestDistance] = [candidate, edits];
  }
  return best;
}

/** A suggestion to end a message with. Empty if no candidate is close. */
export function didYouMean(word: string, candidates: Iterable<string>): string {
  const candidate = closest(word, candidates);
  return candidate === undefined ? '' : `; did you mean ${show(candidate)}?`;
}

function normalize(word: string): string {
  return word.toLowerCase().replace(/[-_]/g, '');
}

function isSwap(a: string, b: string): boolean {
  let at = 0;
  while (at < a.length && a[at] === b[at]) at++;
  return at + 1 < a.length && a[at] === b[at + 1] && a[at + 1] === b[at] && a.slice(at + 2) === b.slice(at + 2);
}
