// The mutators at hand that Keelguard cannot run. One that would be sent an object may cure what is wrong with it.
import type { KubeObject } from '../../../../object/identity.js';
import type { Context, KindMatch } from '../../../../object/rule.js';
import { MUTATING_WEBHOOKS, WEBHOOK_RULE_KINDS } from '../../kinds.js';
import { findMutator } from './find.js';

const KINDS: readonly KindMatch[] = [MUTATING_WEBHOOKS, ...WEBHOOK_RULE_KINDS];

/** Why the server may judge something other than this object. */
export function doubtOfMutator(object: KubeObject, context: Context<KubeObject>): string | undefined {
  const { surroundings, id } = context;
  if (!surroundings) return undefined;
  const atHand = KINDS.flatMap((kind) => [...surroundings.list(kind, ''), ...surroundings.list(kind, id.namespace)]);
  const mutator = atHand.length > 0 && findMutator(atHand, object, context);
  return mutator ? `${mutator} may change the ${id.kind} first` : undefined;
}
