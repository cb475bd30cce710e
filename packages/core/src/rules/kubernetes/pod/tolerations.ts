import { show } from '../../../object/show.js';
import type { core } from '../../../release/types.js';
import { type Check, each, labelValue, oneOf, qualifiedName, shape } from '../checks/index.js';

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

export const tolerations: Check<core.Toleration[]> = each(
  shape({ key: qualifiedName, operator: oneOf('Equal', 'Exists') }, operatorFits, effectFits),
);
