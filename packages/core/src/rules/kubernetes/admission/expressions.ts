// The CEL of webhooks and policies must compile. The server does not estimate its cost.

import { type CelType, describeType } from '../../../cel/declarations/types.js';
import { typeCheck } from '../../../cel/static/index.js';
import { show } from '../../../object/show.js';
import type { admissionregistration } from '../../../release/types.js';
import {
  all,
  type Check,
  each,
  firstOf,
  maxItems,
  qualifiedName,
  required,
  type Site,
  shape,
  uniqueBy,
} from '../checks/index.js';
import { type ExpressionScope, environmentOf } from './environment.js';

/** Go's idea of white space is not quite that of `String.trim`. */
export function trimSpace(text: string): string {
  return /\P{White_Space}(?:.*\P{White_Space})?/su.exec(text)?.[0] ?? '';
}

export const notBlank: Check<string> = (text, site) => {
  if (trimSpace(text) === '') site.invalid(`${show(site.name)} has nothing but white space; fill it in`);
};

/** The type of the result. If there is none, the fault has been reported. */
export function compile(source: string, scope: ExpressionScope, site: Site): CelType | undefined {
  const checked = typeCheck(source, { ...environmentOf(scope, site.release), isStored: scope.stored.has(source) });
  if (!('problem' in checked)) return checked.type;
  site.invalid(`the expression does not compile: ${checked.problem}`);
  return undefined;
}

export function giving(kinds: readonly ['bool' | 'string', 'null'?], scope: ExpressionScope): Check<string> {
  return firstOf(notBlank, (source, site) => {
    const type = compile(source, scope, site);
    if (!type || kinds.some((kind) => kind === type.kind)) return;
    const advice = type.kind === 'dyn' ? `; wrap it in ${kinds[0]}()` : '';
    site.invalid(`the expression gives ${describeType(type)}, but must give a ${kinds.join(' or ')}${advice}`);
  });
}

/** The server trims some expressions before it reads them, and not others. */
export function trimmed(check: Check<string>): Check<string> {
  return (source, site) => check(trimSpace(source), site);
}

export function conditionsIn(scope: ExpressionScope): Check<admissionregistration.MatchCondition[]> {
  return all(
    maxItems(64),
    uniqueBy('name'),
    each(shape({ name: required(qualifiedName), expression: required(trimmed(giving(['bool'], scope))) })),
  );
}
