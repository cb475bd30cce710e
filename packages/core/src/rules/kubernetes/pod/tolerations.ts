import { isInt64 } from '../../../object/json.js';
import { show } from '../../../object/show.js';
import type { core } from '../../../release/types.js';
import {
  type Check,
  each,
  firstOf,
  ifFeature,
  labelValue,
  oneOf,
  qualifiedName,
  required,
  shape,
  syntax,
  when,
} from '../checks/index.js';
import { needsGate } from '../needs-gate.js';
import { whileOff } from './while-off.js';

const taintEffect: Check<string> = oneOf('NoSchedule', 'PreferNoSchedule', 'NoExecute');

const operatorFits: Check<core.Toleration> = ({ key, operator = 'Equal', value }, site) => {
  if (operator === 'Exists' && value)
    site
      .at('operator')
      .invalid(`"Exists" matches any value, but the value is ${show(value)}; remove it, or use "Equal"`);
  if (operator !== 'Equal') return;
  if (!key)
    site.at('operator').invalid('with no key the operator must be "Exists", which tolerates every taint; or add a key');
  if (value) labelValue(value, site.at('value'));
};

const effectFits: Check<core.Toleration> = ({ effect, tolerationSeconds }, site) => {
  if (tolerationSeconds !== undefined && effect !== 'NoExecute')
    site
      .at('effect')
      .invalid(
        `the effect is ${effect ? show(effect) : 'missing'}, but with "tolerationSeconds" it must be "NoExecute"`,
      );
  else if (effect) taintEffect(effect, site.at('effect'));
};

const COMPARISONS = 'TaintTolerationComparisonOperators';
const isComparison = ({ operator }: core.Toleration): boolean => operator === 'Lt' || operator === 'Gt';

const integer = syntax((text) =>
  /^(?:0|-?[1-9]\d{0,18})$/.test(text) && isInt64(BigInt(text))
    ? undefined
    : 'is not a 64-bit integer without "+" or leading zeros',
);

const comparison: Check<core.Toleration> = firstOf(
  whileOff(COMPARISONS, ({ operator }, site) =>
    site.at('operator').notSupported(`${show(operator)} ${needsGate(COMPARISONS, site.release)}`),
  ),
  shape({ key: required(qualifiedName), value: required(integer) }),
);

function matching(...operators: string[]): Check<core.Toleration> {
  return shape({ key: qualifiedName, operator: oneOf(...operators) }, operatorFits);
}

const plain = matching('Equal', 'Exists');

/** Those of a RuntimeClass cannot compare numbers, whatever the gates. */
export const tolerations: Check<core.Toleration[]> = each(plain, effectFits);

export const podTolerations: Check<core.Toleration[]> = each(
  when(isComparison, comparison, ifFeature(COMPARISONS, matching('Equal', 'Exists', 'Lt', 'Gt'), plain)),
  effectFits,
);
