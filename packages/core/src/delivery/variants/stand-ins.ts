// Other values for the placeholders of a chart's values, chosen to show what the chart's output owes to them.
import { splitAtPlaceholders } from '../../manifest/open-text.js';
import { Written } from '../../manifest/written.js';
import { isObject, type Json } from '../../object/json.js';
import type { ChartBuild } from '../builds.js';

/** Each takes a render. More choices than this share them. */
const MAX_BRANCH_RENDERS = 6;
/** Digits pass through the functions for text and through those for numbers. */
const FIRST_NUMBER = 21_301;
const ACTION = /\{\{-?\s*(.*?)\s*-?\}\}/gs;
const COMPARISON = /\b(?:eq|ne|has|hasKey|contains|hasPrefix|hasSuffix|regexMatch)\s/;
const CONDITION = /^(?:else\s+)?(?:if|with)\b|\bternary\b/;

/** What a text becomes when some of its placeholders have values. */
export type Filling = (text: string) => string;

interface Holder {
  key: string;
  parts: string[];
}

/** The first gives every placeholder a number. The others give them the words that the templates test them for. */
export function fillingsFor(build: ChartBuild, readTemplates: () => readonly string[]): Filling[] {
  const split = (text: string): string[] => splitAtPlaceholders(text, build.unknowns?.isPlaceholder ?? (() => false));
  const { values, settings = [], namespace } = build;
  const holders = [
    ...values.flatMap(({ value }) => textsIn(value, '')),
    ...settings.flatMap(({ name, value }) => textsIn(value.value, /([^.[\]]*)(?:\[\d+\])*$/.exec(name)?.[1] ?? '')),
    { key: 'Namespace', text: namespace },
  ]
    .map(({ key, text }): Holder => ({ key, parts: split(text) }))
    .filter(({ parts }) => parts.length > 1);
  if (holders.length === 0) return [];

  const placeholders = new Set(holders.flatMap(({ parts }) => parts.filter((_, index) => index % 2 === 1)));
  const numbers = new Map([...placeholders].map((one, index) => [one, `${FIRST_NUMBER + 2 * index}`]));
  const actions = readTemplates().flatMap((text) => Array.from(text.matchAll(ACTION), ([, action = '']) => action));
  const choices = holders.flatMap((holder) => choicesFor(holder, actions));
  const branches = Array.from(
    { length: Math.min(choices.length, MAX_BRANCH_RENDERS) },
    (_, render) => new Map(choices.filter((__, index) => index % MAX_BRANCH_RENDERS === render)),
  );
  return [numbers, ...branches].map(
    (chosen) => (text) =>
      split(text)
        .map((part, index) => (index % 2 === 1 ? (chosen.get(part) ?? part) : part))
        .join(''),
  );
}

export function filledBuild(build: ChartBuild, fill: Filling): ChartBuild {
  const written = ({ value = null }: Written): Written => new Written(filled(value, fill));
  return {
    ...build,
    namespace: fill(build.namespace),
    values: build.values.map(written),
    settings: build.settings?.map((setting) => ({
      ...setting,
      // `--set` would make a number of the digits, which the functions for text refuse.
      flag:
        /^\d+$/.test(fill(`${setting.value.value}`)) && /\D/.test(`${setting.value.value}`)
          ? 'set-string'
          : setting.flag,
      value: written(setting.value),
    })),
  };
}

export function filled(value: Json, fill: Filling): Json {
  if (Array.isArray(value)) return value.map((item) => filled(item, fill));
  if (!isObject(value)) return typeof value === 'string' ? fill(value) : value;
  return Object.fromEntries(Object.entries(value).map(([key, member = null]) => [fill(key), filled(member, fill)]));
}

/** The keys and the strings, each with the nearest key above it. */
function textsIn(value: Json | undefined, key: string): { key: string; text: string }[] {
  if (Array.isArray(value)) return value.flatMap((item) => textsIn(item, key));
  if (!isObject(value)) return typeof value === 'string' ? [{ key, text: value }] : [];
  return Object.entries(value).flatMap(([name, member]) => [{ key, text: name }, ...textsIn(member, name)]);
}

/** A choice too many only takes a render, so an action counts if it has the key, whatever map that is of. */
function choicesFor({ key, parts }: Holder, actions: readonly string[]): [placeholder: string, value: string][] {
  const [before, placeholder = '', after] = parts;
  const readers = readersOf(key, actions);
  const words = readers
    .filter((action) => COMPARISON.test(action))
    .flatMap((action) =>
      Array.from(action.matchAll(/(?<!(?:include|template) )"([\w.:/-]+)"/g), ([, word = '']) => word),
    );
  const mayBeFalse = parts.length === 3 && !before && !after && readers.some((action) => CONDITION.test(action));
  return [...new Set([...words, ...(mayBeFalse ? [''] : [])])].map((word) => [placeholder, word]);
}

/** The actions that read the key: directly, or through a variable, a named template or the dot of a `with`. */
function readersOf(key: string, actions: readonly string[]): string[] {
  const names = new Set([`.${key}`, `"${key}"`]);
  const reads = (action: string): boolean => (action.match(/"[^"]*"|[.$]\w+/g) ?? []).some((token) => names.has(token));
  const readers = new Set<string>();
  for (let count = 0; count < names.size; ) {
    count = names.size;
    const blocks: string[] = [];
    for (const action of actions) {
      const isOfDot =
        /[ (]\.(?![\w"])/.test(action) && blocks.some((one) => /^(?:with|range)\b/.test(one) && reads(one));
      if (isOfDot || reads(action)) {
        readers.add(action);
        const variable = /^(?:(?:if|with|range) )?(\$\w+) *:?=/.exec(action)?.[1];
        const template = /^define +("[^"]+")/.exec(blocks[0] ?? '')?.[1];
        for (const name of [variable, template]) if (name) names.add(name);
      }
      if (/^(?:if|with|range|define|block)\b/.test(action)) blocks.push(action);
      else if (action === 'end') blocks.pop();
    }
  }
  return [...readers];
}
