import type { Finding } from '../../../object/finding.js';
import type { KubeObject } from '../../../object/identity.js';
import { mayBeRecreated } from '../../../object/live.js';
import type { Mutator } from '../../../object/rule.js';
import type { Surroundings } from '../../../object/surroundings.js';

/** A class has its say when an object is created, and before any webhook could mend what it refuses. */
export function onCreation<T>(
  checks: Mutator['checks'],
  admit: (object: T, surroundings: Surroundings) => { object: T; findings?: Finding[] } | undefined,
): Mutator {
  return {
    id: 'admission/pod',
    checks,
    mutate(object, { old, surroundings }) {
      const admitted = surroundings && (!old || mayBeRecreated(object)) && admit(object as T, surroundings);
      if (!admitted) return undefined;
      const findings = admitted.findings?.map((finding) => ({ ...finding, outlastsMutation: true }));
      return { object: admitted.object as KubeObject, findings };
    },
  };
}
