import type { Identity } from '@keelguard/core/object/identity';
import { UserError } from '@keelguard/core/object/user-error';
import { assertKnownOptions } from '@keelguard/core/workflows/library-input';

export interface Progress {
  phase: 'applying' | 'sweeping';
  done: number;
  total: number;
}

export interface StoreOptions {
  /** The name under which the objects are owned. */
  source: string;
  /** For the parent, the Lease, and objects that name none. Default: the client's. */
  namespace?: string;
  dryRun?: boolean;
  /** Lets the store be empty, or have none of the members. */
  allowEmpty?: boolean;
  /** Default: five, or half of the members if that is more. */
  maxDeletions?: number;
  /** Lets Namespaces, CRDs, PersistentVolumes and their claims be deleted. */
  deleteStateful?: boolean;
  /** Takes over objects that exist and are not this source's. */
  adopt?: boolean;
  /** Takes over fields that other managers have set. */
  forceConflicts?: boolean;
  /** Gives a reason for an object that is declared elsewhere, and so is not to be deleted. */
  keep?: (id: Identity) => string | undefined;
  /** How long to wait for another sync of the source to end, before refusing. Default: no limit. */
  waitLimitMs?: number;
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
  /** Gets each warning once, as it comes. */
  onWarning?: (text: string) => void;
}

const SWITCHES = ['dryRun', 'allowEmpty', 'deleteStateful', 'adopt', 'forceConflicts'] as const;
const OTHERS: (keyof StoreOptions)[] = [
  'source',
  'namespace',
  'maxDeletions',
  'keep',
  'waitLimitMs',
  'signal',
  'onProgress',
  'onWarning',
];

/**
 * A misspelt `dryRun`, or the string "false", must not delete anything.
 * @throws UserError
 */
export function assertSoundOptions(options: StoreOptions): void {
  assertKnownOptions(options, [...SWITCHES, ...OTHERS]);
  const notBoolean = SWITCHES.find((name) => typeof (options[name] ?? false) !== 'boolean');
  if (notBoolean) throw new UserError(`the option "${notBoolean}" must be true or false`);
  const { maxDeletions = 0 } = options;
  if (!Number.isInteger(maxDeletions) || maxDeletions < 0)
    throw new UserError('the option "maxDeletions" must be a whole number, 0 or more');
}
