// What passes between a check and its threads. All of it is plain data, and none of it is a checked object.

import type { Whereabouts } from '../../../engine/crd-shelf.js';
import type { ShelvedCrd } from '../../../engine/surroundings.js';
import type { KindMatch } from '../../../object/rule.js';
import type { Examined } from '../examine.js';

/** With the config, all that the verdict on one object depends on. */
export interface Briefing {
  kubernetesVersion: string | undefined;
  namespace: string | undefined;
  skip: readonly KindMatch[] | undefined;
  now: Date;
  crds: readonly ShelvedCrd[];
}

/** Whole documents of one file. */
export interface Piece {
  fileIndex: number;
  fileName: string;
  named: boolean;
  whereabouts: Whereabouts;
  /** Of the text, in its file. */
  start: number;
  text: string;
}

/** A YAML document that is one object and nothing else. */
export interface ExaminedDocument {
  fileIndex: number;
  start: number;
  end: number;
  /** With each rule's place among the enabled ones. */
  examined: Examined<number>;
}

export interface Thread {
  send(pieces: Piece[]): void;
  /** The answer to the oldest unanswered `send`, if it is there. It never waits. */
  receive(): ExaminedDocument[] | undefined;
  stop(): void;
}

/** With no briefing, the check cannot be shared. */
export type StartThreads = (briefing: Briefing | undefined) => Thread[];
