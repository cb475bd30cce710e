// What the refusal of a made object means for the manifest.
import type { Relay } from '../../../object/relay.js';

export interface Situation {
  /** From the manifest's to the made object's. */
  kinds: readonly string[];
  isUpdate: boolean;
  /** The server would not even store the manifest. */
  isRefused: boolean;
  condition: string | undefined;
}

const CLAIM = 'PersistentVolumeClaim';

export function wordingOf({ kinds, isUpdate, isRefused, condition }: Situation): Wording {
  const [manifest, kind, maker] = [kinds[0], kinds.at(-1), kinds.at(-2)];
  const noun = kind === 'Pod' ? 'pods' : kind === CLAIM ? 'claims' : kind === 'Job' ? 'Jobs' : kind;
  const pods = isUpdate ? 'new pods' : 'pods';
  const stored = isRefused ? `the ${manifest}` : `the ${manifest} would be stored, but`;
  const unstarted = manifest === 'Pod' ? 'would never start' : `would get no ${pods} that can start`;
  const outcome = kind === CLAIM && maker === 'Pod' ? unstarted : `would get no ${pods}`;
  const cause = kind === 'Pod' ? '' : `, as its ${noun} would be refused`;
  return {
    subject: `the ${manifest}'s ${noun}`,
    consequence: `${stored} ${outcome}${condition ? ` ${condition}` : ''}${cause}`,
  };
}

type Wording = Pick<NonNullable<Relay['made']>, 'subject' | 'consequence'>;
