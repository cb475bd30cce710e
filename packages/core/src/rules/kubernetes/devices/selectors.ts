// The CEL expressions that choose devices must compile, and be cheap enough for the largest device.

import { describeType } from '../../../cel/declarations/types.js';
import { type Checked, estimateCost, typeCheck } from '../../../cel/static/index.js';
import type { resource } from '../../../release/types.js';
import { all, type Check, each, firstOf, maxItems, maxLength, required, shape } from '../checks/index.js';
import { ATTRIBUTE, deviceExtent, selectorEnvironment } from './device-variable.js';

const MAX_COST = 1_000_000;

function loopsOverAttribute({ annotations }: Checked): boolean {
  return [...annotations.keys()].some(
    (expr) => expr.kind === 'comprehension' && annotations.get(expr.range)?.type === ATTRIBUTE,
  );
}

const expression: Check<string> = (source, site) => {
  const checked = typeCheck(source, selectorEnvironment(site.release));
  if ('problem' in checked) site.invalid(`the expression does not compile: ${checked.problem}`);
  else if (loopsOverAttribute(checked))
    site.invalid('the expression loops over an attribute, which is a single value; loop over a list or a map');
  else if (checked.type.kind !== 'bool' && checked.type !== ATTRIBUTE)
    site.invalid(`the expression gives ${describeType(checked.type)}, but must give a bool`);
  else if (estimateCost(checked, deviceExtent(checked), site.release) > MAX_COST)
    site.forbidden(
      `the estimated cost of this expression is over ${MAX_COST.toLocaleString('en-US')}; nest fewer loops, and read an attribute as device.attributes["domain"].name`,
    );
};

export const selectors: Check<resource.DeviceSelector[]> = all(
  maxItems(32),
  each(shape({ cel: required(shape({ expression: required(firstOf(maxLength(10 * 1024), expression)) })) })),
);
