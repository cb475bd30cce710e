// Prints a tally.
import { canonicalJson } from '../../packages/core/src/object/json.js';
import { printable } from '../../packages/core/src/report/terminal.js';
import { shortened } from './cases.js';
import { CATEGORIES, type Category } from './compare.js';
import { groupBy } from './lists.js';
import type { Disagreement, Tally } from './tally.js';

const EXAMPLES_PER_GROUP = 2;
const MESSAGE_CHARACTERS = 260;
const TITLES: Record<Category, string> = {
  'false alarm': 'False alarms',
  missed: 'Missed',
  'other field': 'Caught at another field',
  crash: 'Crashes',
  unjudged: "Refused by Keelguard, where the server's verdict is set aside",
  'warning missed': 'Warnings that only the server gives',
  'warning added': 'Warnings that only Keelguard gives',
  default: 'Defaults that differ',
};

export function formatReport(tally: Tally, categories: readonly Category[] = CATEGORIES): string {
  const setAside = [...tally.setAside].map(([reason, count]) => `${reason} (${count})`);
  const lines = [
    ...categories.flatMap((category) => listOf(category, tally)),
    ...tally.badSeeds.map(({ name, reason }) => `*** BAD SEED ${name}: ${shortened(reason, 2 * MESSAGE_CHARACTERS)}`),
    ...(setAside.length > 0 ? [`Set aside, as they depend on the cluster: ${setAside.join(', ')}`] : []),
    `${tally.kinds.size} kinds, ${tally.updates} updates, ${tally.refusedInDecoding} refusals for a type or an unknown field; ` +
      `${tally.count('warning missed')} warnings missed, ${tally.count('warning added')} added, ` +
      `${tally.count('default')} defaults differ`,
    `${tally.cases} cases, ${tally.refused} refused, caught ${percent(tally.caughtPercent)}, ` +
      `${tally.count('false alarm')} false alarms, same field ${percent(tally.sameFieldPercent)}, ` +
      `${tally.count('crash')} crashes`,
  ];
  return `${lines.map((line) => printable(line)).join('\n')}\n`;
}

export function formatJsonLines({ disagreements }: Tally): string {
  const lines = disagreements.map(({ case: { seed, change, object }, old, ...difference }) =>
    canonicalJson({
      ...difference,
      kind: seed.kind.kind,
      seed: seed.name,
      change,
      object,
      old: old?.object,
      oldForm: old?.form,
    }),
  );
  return lines.map((line) => `${line}\n`).join('');
}

function listOf(category: Category, { disagreements }: Tally): string[] {
  const members = disagreements.filter((disagreement) => disagreement.category === category);
  if (members.length === 0) return [];
  const groups = [...groupBy(members, headingOf)].sort(([, a], [, b]) => b.length - a.length);
  return [
    `== ${TITLES[category]}: ${members.length}`,
    ...groups.flatMap(([heading, group]) => [`${heading} (${group.length})`, ...examplesIn(group).flatMap(describe)]),
    '',
  ];
}

function headingOf({ case: { seed }, field, old }: Disagreement): string {
  return [seed.kind.kind, old && 'update', shortened(field.replace(/\[\d+\]/g, '[]'))].filter(Boolean).join(' ');
}

/** Of different wording, apart from the values. */
function examplesIn(group: Disagreement[]): Disagreement[] {
  const wordings = groupBy(group, ({ server, keelguard }) => `${server} ${keelguard}`.replace(/"[^"]*"|\d+/g, ''));
  return [...wordings.values()].slice(0, EXAMPLES_PER_GROUP).flatMap((alike) => alike.slice(0, 1));
}

function describe({ case: { seed, change }, category, old, server, keelguard }: Disagreement): string[] {
  const oneLine = (text: string): string => shortened(text.replace(/\s*\n\s*/g, ' '), MESSAGE_CHARACTERS);
  const isTold = (text: string): boolean => category === 'default' || !['accepts', 'none'].includes(text);
  return [
    `  ${seed.name}${old ? `, over the ${old.form}` : ''}: ${shortened(change, 2 * MESSAGE_CHARACTERS)}`,
    ...(isTold(server) ? [`    server: ${oneLine(server)}`] : []),
    ...(isTold(keelguard) ? [`    ours:   ${oneLine(keelguard)}`] : []),
  ];
}

/** Rounded down, so that a near miss never reads as the target. */
export function percent(value: number): string {
  return `${(Math.floor(value * 100) / 100).toFixed(2)}%`;
}
