import type { KindMatch } from '../object/rule.js';
import { show } from '../object/show.js';
import { closest, didYouMean } from '../object/suggest.js';
import { UserError } from '../object/user-error.js';
import { BUILT_IN_GROUPS, BUILT_IN_KINDS } from '../release/kinds.js';
import type { Config } from './config.js';

const KIND_NAME = /^([A-Za-z][A-Za-z0-9-]*|\*)(?:\.([a-z0-9][a-z0-9.-]*))?$/;

/**
 * `Deployment` in any group, `Deployment.apps`, `Service.core`, or `*.apps`.
 * @throws UserError
 */
export function parseKindName(text: string): KindMatch {
  const [, kind, group = '*'] = KIND_NAME.exec(text) ?? [];
  if (!kind) throw new UserError(`${show(text)} is not KIND or KIND.GROUP, such as Service or Deployment.apps`);
  // The group of a custom kind always has a dot.
  if (!group.includes('.') && !['*', 'core', ...BUILT_IN_GROUPS].includes(group)) {
    throw new UserError(`there is no API group ${show(group)}${didYouMean(group, BUILT_IN_GROUPS)}`);
  }
  // People bring kubectl's plurals, which would otherwise match nothing, and say nothing.
  const singular = BUILT_IN_KINDS.find(({ plural }) => plural === kind.toLowerCase())?.kind;
  return { group: group === 'core' ? '' : group, kind: singular ?? kind };
}

/**
 * The config's own notices, and one for each kind that looks misspelt, which would turn its entry off. That is no error,
 * since it may be a custom kind that this run did not meet.
 */
export function noticesAboutConfig({ labels, notices }: Config, kindsSeen: Iterable<string>): string[] {
  const known = [...BUILT_IN_KINDS.map(({ kind }) => kind), ...kindsSeen];
  const slips = (['require', 'stamp'] as const).flatMap((section) =>
    labels[section]
      .flatMap(({ match }) => match.kinds ?? [])
      .filter(({ kind }) => kind !== '*' && !known.some((name) => name.toLowerCase() === kind.toLowerCase()))
      .filter(({ kind }) => /^[a-z]/.test(kind) || closest(kind, known))
      .map(
        ({ kind }) => `labels.${section} names the kind ${show(kind)}, which no object has${didYouMean(kind, known)}`,
      ),
  );
  return [...notices, ...slips];
}
