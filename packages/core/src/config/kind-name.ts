import type { KindMatch } from '../rules/rule.js';
import { BUILT_IN_KINDS } from '../schema/built-in/catalog.js';
import { UserError } from '../user-error.js';
import { show } from '../wording/show.js';

const KIND_NAME = /^([A-Za-z][A-Za-z0-9-]*|\*)(?:\.([a-z0-9][a-z0-9.-]*))?$/;

/**
 * `Deployment` in any group, `Deployment.apps`, or `*.apps`.
 * @throws UserError
 */
export function parseKindName(text: string): KindMatch {
  const [, kind, group = '*'] = KIND_NAME.exec(text) ?? [];
  if (!kind) throw new UserError(`${show(text)} is not KIND or KIND.GROUP, such as Service or Deployment.apps`);
  // People bring kubectl's plurals, which would otherwise match nothing, and say nothing.
  return { group, kind: BUILT_IN_KINDS.find(({ plural }) => plural === kind)?.kind ?? kind };
}
