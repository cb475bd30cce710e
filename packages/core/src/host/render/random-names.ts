// A chart may name a Job or a test at random, by the clock or by the release's revision.
// A report must be the same in each run, and such an object is never an update.
import { declaredIn } from '../../delivery/declared.js';
import { Source } from '../../manifest/source.js';
import type { KubeObject } from '../../object/identity.js';
import { stringAt } from '../../object/json.js';

const UNSTEADY_CALL = /\b(?:rand[A-Z]\w+|uuidv4|Release\.Revision|now(?= *(?:\||\)|\.Unix)))/g;
/** How far the call may be from the word "name", as in a helper that makes one. */
const NEAR_CHARACTERS = 160;
const RUNS_ONCE = /^kind: *["']?(?:Job|Pod)\b|helm\.sh\/hook\b/m;
const REVISION = 'Release.Revision';
const WORD = /[a-z\d]+/gi;

type Texts = ReadonlyMap<string, string>;

/** The functions that a template may call to make a name. */
export function unsteadyCallsIn(text: string): string[] {
  return [...text.matchAll(UNSTEADY_CALL)]
    .filter(({ index }) => /name|suffix/i.test(text.slice(Math.max(0, index - NEAR_CHARACTERS), index)))
    .map(([call]) => call);
}

/** What is made anew in each release is all that can have such a name. */
export function mayHaveRandomNames(texts: Texts, calls: readonly string[]): boolean {
  return calls.some((call) => call !== REVISION) && [...texts.values()].some((text) => RUNS_ONCE.test(text));
}

/**
 * Whether each upgrade gives the object another name. Here it has a stand-in, or the number of the first revision.
 * @param countsRevisions is false under `helm template`, where each revision is the first
 */
export function isNamedAnew(object: KubeObject, calls: readonly string[], countsRevisions: boolean): boolean {
  const name = stringAt(object, 'metadata', 'name');
  const bears = (call: string): boolean =>
    call === REVISION ? countsRevisions && /(?<!\d)1(?!\d)/.test(name) : name.includes('xxx');
  return (object.kind === 'Job' || object.kind === 'Pod') && calls.some(bears);
}

/**
 * Has a stand-in of the same length for each word of a name that differs between two renders.
 * @param readsClock makes each long number a stand-in too, since two renders may fall in one second
 */
export function withSteadyNames(texts: Texts, again: Texts, readsClock: boolean): Texts {
  const renames = [...texts].flatMap(([template, text]) => {
    if (!RUNS_ONCE.test(text)) return [];
    const others = namesIn(again.get(template) ?? '');
    return namesIn(text)
      .map((name, index): [string, string] => [name, steadyName(name, others[index] ?? name, readsClock)])
      .filter(([name, steady]) => name !== steady);
  });
  if (renames.length === 0) return texts;
  const renamed = (text: string): string => renames.reduce((all, [name, steady]) => all.replaceAll(name, steady), text);
  return new Map([...texts].map(([template, text]) => [template, renamed(text)]));
}

function steadyName(name: string, other: string, readsClock: boolean): string {
  const words = other.match(WORD) ?? [];
  let index = 0;
  const steady = name.replace(WORD, (word) => {
    const twin = words[index++] ?? '';
    // A capital is a fault of the name, which must stay one.
    return word === twin ? word : (/[A-Z]/.test(word + twin) ? 'X' : 'x').repeat(word.length);
  });
  return readsClock ? steady.replace(/\b\d{4}[\dtx.-]{3,}[\dx]/g, (time) => 'x'.repeat(time.length)) : steady;
}

function namesIn(text: string): string[] {
  const source = new Source('', text, { isRendered: true });
  return declaredIn({ source, path: '', named: true }).map(({ id }) => id.name);
}
