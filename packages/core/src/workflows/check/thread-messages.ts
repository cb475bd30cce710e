// What passes between a check and its threads. All of it is plain data, and none of it is a checked object.

import type { Placed } from '../../engine/at-hand.js';
import type { FileLocation, IndexedCrd } from '../../engine/crd-index.js';
import type { Layout } from '../../engine/environments.js';
import type { KindMatch } from '../../object/rule.js';
import type { CheckedObject } from './verdict.js';

/** With the config, all that the verdict on one object depends on. */
export interface ThreadSettings {
  kubernetesVersion: string;
  namespace: string | undefined;
  skip: readonly KindMatch[] | undefined;
  crds: readonly IndexedCrd[];
  surroundings: readonly Placed[];
  layout: Layout;
  /** Whether the check asks the bundled catalogue before any other. A thread has no other. */
  asksBundledFirst: boolean;
  hasOtherCatalogues: boolean;
}

/** Whole documents of one file. */
export interface Chunk {
  fileIndex: number;
  fileName: string;
  named: boolean;
  location: FileLocation;
  /** The offset of the text in its file. */
  start: number;
  text: string;
}

/** A YAML document that is one object and nothing else. */
export interface CheckedDocument {
  fileIndex: number;
  start: number;
  end: number;
  /** Its questions name their rules by index in `Ruleset.enabled`. */
  checked: CheckedObject<number>;
}

export interface Thread {
  send(chunks: Chunk[]): void;
  /** The answer to the oldest unanswered `send`, if it is there. It never waits. */
  receive(): CheckedDocument[] | undefined;
  stop(): void;
}

/** With no settings, the check cannot be shared. */
export type StartThreads = (settings: ThreadSettings | undefined) => Thread[];
