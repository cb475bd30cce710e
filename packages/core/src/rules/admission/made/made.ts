// What a controller sends to the API server on behalf of another object.
import type { FieldPath } from '../../../object/field-path.js';
import { doubted, type Finding, invalid } from '../../../object/finding.js';
import type { KubeObject } from '../../../object/identity.js';
import { generatedName } from '../../../object/names.js';
import type { Place } from '../../../object/relay.js';
import type { Release } from '../../../release/release.js';
import type { meta } from '../../../release/types.js';
import type { Decoded } from '../../../schema/schemas.js';
import { format, type } from '../../kubernetes/decoding.js';

export interface Made {
  /** As the server decodes it. It may share parts with its maker. */
  object: KubeObject;
  /** Where its parts are written in its maker. */
  places: readonly Place[];
  /** How many of it are sure to be wanted at one time. */
  count: number;
  /** The fields that hold stand-ins, for hashes and the like. */
  unknownFields: readonly FieldPath[];
  /** Whether the validation of its maker has covered what was copied. */
  isCovered: boolean;
  /** What is refused before validation, or only for some values of a stand-in. */
  faults?: Finding[];
  /** A field has the wrong type, so no rule can read the object. */
  isUnreadable?: boolean;
  /** An update of its maker makes none, unless it adds replicas. */
  outlivesUpdates?: boolean;
  /** What must happen before any is made, such as "once it is resumed". */
  condition?: string;
  /** Why admission may see something else. */
  doubt?: string;
}

export interface Workshop {
  release: Release;
  /** Gives a deep copy with its defaults. */
  decode(object: KubeObject): Pick<Decoded, 'object' | 'findings' | 'isTyped'>;
}

export type Maker<T> = (object: T, workshop: Workshop, isUnknown: (field: FieldPath) => boolean) => Made[];

export interface Owner {
  apiVersion?: string;
  kind?: string;
  metadata: meta.ObjectMeta;
}

/** The hash of a template is a 32-bit number in other characters, and most have all ten. */
export const HASH = 'xxxxxxxxxx';
export const UID = '00000000-0000-0000-0000-000000000000';

export const MAX_NAME = 253;

export const NAME: FieldPath = ['metadata', 'name'];
export const GENERATE_NAME: FieldPath = ['metadata', 'generateName'];
export const OWNER_NAME: FieldPath = ['metadata', 'ownerReferences', 0, 'name'];
export const OWNER_UID: FieldPath = ['metadata', 'ownerReferences', 0, 'uid'];

export const label = (key: string): FieldPath => ['metadata', 'labels', { key }];
export const annotation = (key: string): FieldPath => ['metadata', 'annotations', { key }];

/** The places of the fields that are made of the maker's name. */
export function named(...fields: FieldPath[]): Place[] {
  return fields.map((field) => [field, NAME, 'derived']);
}

export const IDENTITY_PLACES: readonly Place[] = [
  ...named(NAME, GENERATE_NAME, OWNER_NAME),
  [
    ['metadata', 'namespace'],
    ['metadata', 'namespace'],
  ],
];

export function nameOf({ metadata }: Owner): string {
  return metadata.name ?? generatedName(metadata.generateName ?? '');
}

export function ownedBy(owner: Owner): meta.OwnerReference[] {
  const { apiVersion, kind, metadata } = owner;
  const uid = metadata.uid ?? UID;
  return [{ apiVersion, kind, name: nameOf(owner), uid, controller: true, blockOwnerDeletion: true }];
}

/** For what has not been decoded as its own kind. A controller drops the fields that it does not know. */
export function decoded(sent: object, { decode }: Workshop): Pick<Made, 'object' | 'faults' | 'isUnreadable'> {
  const { object, findings, isTyped } = decode(sent as KubeObject);
  if (isTyped !== false) return { object };
  return { object, faults: findings.filter(({ rule }) => rule === type.id || rule === format.id), isUnreadable: true };
}

/** The chance that a hash has at most so many characters. */
const chanceOfFitting = (room: number): number => Math.min(1, 10 ** room / 2 ** 32);
/** A chance below this is none. */
const NEGLIGIBLE = 1 / 1000;

/** For a value that is the name, a dash and the hash of the template. */
export function findLongName(name: string, limit: number, field: FieldPath, use: string): Finding[] | undefined {
  const longest = limit - 1 - HASH.length;
  if (name.length <= longest) return undefined;
  const message = `the name has ${name.length} characters, but at most ${longest} are safe, since the name and a hash become ${use}, which holds ${limit}`;
  const chance = chanceOfFitting(limit - 1 - name.length);
  if (chance < NEGLIGIBLE) return [invalid(field, message)];
  const odds = `the hash is short enough for about one template in ${Math.round(1 / chance)}`;
  return [doubted(invalid(field, message), odds)];
}
