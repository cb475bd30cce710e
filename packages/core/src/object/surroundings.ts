// The objects that a cluster's admission consults, as one manifest finds them.
import type { Identity, KubeObject } from './identity.js';

export interface AtHand<T = KubeObject> {
  id: Identity;
  /** Decoded, so each known field has its type and its default. */
  object: T;
  origin: 'input' | 'existing' | 'live';
  /** For a message. */
  file: string;
  /** Why the cluster may get something else. A finding that rests on the object is then only a warning. */
  doubt?: string;
  /** The version that exists, if this one is the input's. */
  hides?: AtHand<T>;
}

type Type = Pick<Identity, 'group' | 'kind'>;

/** The namespace of a cluster-scoped object is empty. The input's version of an object hides the one that exists. */
export interface Surroundings {
  get<T = KubeObject>(type: Type, namespace: string, name: string): AtHand<T> | undefined;
  /** In the order of their names. */
  list<T = KubeObject>(type: Type, namespace: string): readonly AtHand<T>[];
  /** A file of the input that defines the object, for whichever cluster. */
  definedIn(type: Type, namespace: string, name: string): string | undefined;
}

const NOTHING: readonly never[] = [];

export const NO_SURROUNDINGS: Surroundings = { get: () => undefined, list: () => NOTHING, definedIn: () => undefined };
