// The policies that a config grades or excepts, but that its own files do not hold. An input or a cluster may bring them.
import type { PolicyOrigin, RuleInfo } from '../object/rule.js';
import { show } from '../object/show.js';
import { closest, didYouMean } from '../object/suggest.js';
import { UserError } from '../object/user-error.js';
import type { Config } from './config.js';

/**
 * A notice of each that is not at hand, since a check of some files need not see it.
 * @throws UserError for one that looks like a slip for a policy of the config
 */
export function noticesAboutNamedPolicies(config: Config): string[] {
  const policies = policiesOf(config);
  const own = policies.filter(({ isDelivered }) => !isDelivered).map(nameOf);
  return config.awaitedPolicies
    .filter((awaited) => !policies.some(({ id }) => id === awaited.id))
    .map((awaited) => {
      const meant = closest(nameOf(awaited), own);
      const { place, id } = awaited;
      if (meant) throw new UserError(`${place}: unknown rule ${show(id)}; did you mean ${show(`policy/${meant}`)}?`);
      const hint = didYouMean(nameOf(awaited), policies.map(nameOf));
      return `${place}: neither the config's policies nor the input has a bound policy ${show(nameOf(awaited))}${hint}`;
    });
}

/** Never an error, since the config may also serve a check whose input delivers a policy of just that name. */
export function serversNoticesAboutNamedPolicies(config: Config): string[] {
  const own = policiesOf(config).map(nameOf);
  return config.awaitedPolicies.map((awaited) => {
    const name = nameOf(awaited);
    return `${awaited.place}: the config's policies have no ${show(name)}, so this has no effect on admission or the audit${didYouMean(name, own)}`;
  });
}

function policiesOf({ addedRules, mutatingPolicies }: Config): (RuleInfo & PolicyOrigin)[] {
  return [...addedRules, ...mutatingPolicies].filter(({ id }) => id.startsWith('policy/'));
}

function nameOf({ id }: Pick<RuleInfo, 'id'>): string {
  return id.slice('policy/'.length);
}
