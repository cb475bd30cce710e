// The selectors of generators, which unlike those of Kubernetes take any text as a value.
import { type Labels, meets, type Requirement } from '../../../labels/syntax/requirement.js';
import { show } from '../../../object/show.js';
import { renderFailed } from '../../../rules/rendering.js';
import type { Declared } from '../../declared.js';
import type { Field } from '../spec/field.js';
import { holdsUnknown } from '../spec/placeholders.js';
import { Halt } from './halt.js';

const OPERATORS = ['In', 'NotIn', 'Exists', 'DoesNotExist'] as const;

/** @throws Halt */
export function requirementsOf(selector: Field, deliverer: Declared): Requirement[] {
  if (holdsUnknown(selector.value, deliverer))
    throw new Halt(
      selector.unfollowed('the selector has a placeholder whose value is not known; supply that with --var'),
    );
  const labels = selector.at('matchLabels').entries();
  return [
    ...labels.map(([key, { text }]): Requirement => ({ key, operator: 'In', values: [text] })),
    ...selector.at('matchExpressions').items().map(requirementOf),
  ];
}

export function meetsAll(labels: Labels, requirements: readonly Requirement[]): boolean {
  return requirements.every((requirement) => meets(labels, requirement));
}

function requirementOf(expression: Field): Requirement {
  const [written, list] = [expression.at('operator'), expression.at('values')];
  const operator = OPERATORS.find((one) => one === written.text);
  if (!operator)
    throw new Halt(
      written.refusal(renderFailed, `expected In, NotIn, Exists or DoesNotExist, but found ${show(written.value)}`),
    );
  const values = list.items().map(({ text }) => text);
  const needsValues = operator.endsWith('In');
  if (needsValues !== values.length > 0)
    throw new Halt(list.refusal(renderFailed, `${operator} ${needsValues ? 'needs' : 'takes no'} values`));
  return { key: expression.at('key').text, operator, values };
}
