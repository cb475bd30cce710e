// The CEL expressions that choose devices.
import { type CelType, describeType } from '../../../cel/declarations/types.js';
import type { Release } from '../../../release/release.js';
import type { resource } from '../../../release/types.js';
import { all, type Check, each, maxItems, required, shape } from '../checks/index.js';
import { ATTRIBUTE } from './device-variable.js';
import { checkExpression } from './expressions.js';

function resultProblem(type: CelType, release: Release): string | undefined {
  // Where an attribute may be a list, the server no longer tells it from any other dyn.
  const mayBeAttribute = release.has('DRAListTypeAttributes') ? type.kind === 'dyn' : type === ATTRIBUTE;
  return type.kind === 'bool' || mayBeAttribute ? undefined : `gives ${describeType(type)}, but must give a bool`;
}

const expression: Check<string> = (source, site) => {
  checkExpression(source, resultProblem, site);
};

export const selectors: Check<resource.DeviceSelector[]> = all(
  maxItems(32),
  each(shape({ cel: required(shape({ expression: required(expression) })) })),
);
