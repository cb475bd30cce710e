import type { Finding } from '../../../object/finding.js';
import type { KubeObject } from '../../../object/identity.js';
import { mayBeRecreated } from '../../../object/live.js';
import type { Context, Mutator } from '../../../object/rule.js';
import type { Surroundings } from '../../../object/surroundings.js';

type Mutation<T> = { object?: T; findings?: Finding[] } | undefined;

/** A class has its say when an object is created, and never on an update. */
export function onCreation<T>(
  checks: Mutator['checks'],
  mutate: (object: T, surroundings: Surroundings) => Mutation<T>,
): Mutator {
  return {
    id: 'admission/pod',
    checks,
    mutate: (object: KubeObject, { old, surroundings }: Context<KubeObject>) =>
      surroundings && (!old || mayBeRecreated(object))
        ? (mutate(object as T, surroundings) as Mutation<KubeObject>)
        : undefined,
  };
}
