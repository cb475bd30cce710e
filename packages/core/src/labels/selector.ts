import { describeFinding } from '../object/finding.js';
import { isAbsent, type Json, objectAt } from '../object/json.js';
import { show } from '../object/show.js';
import { readObjectForm } from './syntax/object-form.js';
import { formatRequirement, type Labels, meets, type Requirement, SelectorError } from './syntax/requirement.js';
import { parseStringForm } from './syntax/string-form.js';

export interface LabelSelector {
  matchLabels?: Readonly<Record<string, string>> | null;
  matchExpressions?: readonly { key: string; operator: string; values?: readonly string[] | null }[] | null;
}

export interface Selector {
  /** All must be met. Empty both for the selector of everything and for that of nothing. */
  readonly requirements: readonly Requirement[];
  matches(labels: Labels | null | undefined): boolean;
  /** The string form. The selector of nothing has none, and gives `<none>`. */
  toString(): string;
}

const NOTHING: Selector = { requirements: [], matches: () => false, toString: () => '<none>' };

/**
 * Reads a selector in the string or the object form. An empty one selects everything; null selects nothing.
 * @throws SelectorError if it is invalid
 */
export function parseSelector(selector: string | LabelSelector | null | undefined): Selector {
  if (isAbsent(selector)) return NOTHING;
  const requirements = typeof selector === 'string' ? parseStringForm(selector) : parseObjectForm(selector as Json);
  return {
    requirements,
    matches: (labels) => requirements.every((requirement) => meets(labels ?? {}, requirement)),
    toString: () => requirements.map(formatRequirement).join(','),
  };
}

function parseObjectForm(selector: Json): Requirement[] {
  const { findings, matchLabels, matchExpressions } = readObjectForm(selector, []);
  const problems = findings.map(describeFinding);
  // Otherwise a plain map of labels, given by mistake, would select everything.
  for (const key of Object.keys(objectAt(selector))) {
    if (key !== 'matchLabels' && key !== 'matchExpressions')
      problems.push(`${show(key)} is neither matchLabels nor matchExpressions`);
  }
  if (problems.length > 0) throw new SelectorError(`invalid selector: ${problems.join('; ')}`);
  return [...matchLabels, ...matchExpressions];
}
