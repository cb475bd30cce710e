// The CEL expressions that choose devices must compile, and be cheap enough for the largest device.
import { CelTypeError } from '../../../cel/static/checked.js';
import { Checker } from '../../../cel/static/checker.js';
import { type Checked, estimateCost } from '../../../cel/static/index.js';
import { checkLiterals } from '../../../cel/static/literals.js';
import { CelSyntaxError, parse, positionOf } from '../../../cel/syntax/index.js';
import { describeType } from '../../../cel/types.js';
import type { resource } from '../../../schema/built-in/types.js';
import { all, type Check, each, firstOf, maxItems, maxLength, required, type Site, shape } from '../checks/index.js';
import { expandBindings } from './bindings.js';
import { ATTRIBUTE, deviceExtent, selectorEnvironment } from './device-variable.js';

const MAX_COST = 1_000_000;

function compile(source: string, site: Site): Checked | undefined {
  const environment = selectorEnvironment(site.minor);
  try {
    const checked = new Checker(environment).whole(expandBindings(parse(source, { minor: site.minor })));
    checkLiterals(checked, environment);
    checkRanges(checked);
    return checked;
  } catch (error) {
    if (!(error instanceof CelSyntaxError || error instanceof CelTypeError)) throw error;
    const { line, column } = positionOf(source, error.offset);
    site.invalid(`the expression does not compile: at line ${line}, column ${column}, ${error.message}`);
    return undefined;
  }
}

function checkRanges({ annotations }: Checked): void {
  for (const expr of annotations.keys())
    if (expr.kind === 'comprehension' && annotations.get(expr.range)?.type === ATTRIBUTE)
      throw new CelTypeError('only a list or a map can be gone through, and an attribute is a single value', expr);
}

const expression: Check<string> = (source, site) => {
  const checked = compile(source, site);
  if (!checked) return;
  if (checked.type.kind !== 'bool' && checked.type !== ATTRIBUTE)
    site.invalid(`the expression gives ${describeType(checked.type)}, but must give a bool`);
  else if (estimateCost(checked, deviceExtent(checked), site.minor) > MAX_COST)
    site.forbidden(
      `the estimated cost of this expression is over ${MAX_COST.toLocaleString('en-US')}; nest fewer loops, and read an attribute as device.attributes["domain"].name`,
    );
};

export const selectors: Check<resource.DeviceSelector[]> = all(
  maxItems(32),
  each(shape({ cel: required(shape({ expression: required(firstOf(maxLength(10 * 1024), expression)) })) })),
);
