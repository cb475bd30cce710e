// Counts the cases, and keeps those on which the two sides differ.
import { Source } from '../../packages/core/src/manifest/source.js';
import type { JsonObject } from '../../packages/core/src/object/json.js';
import type { Case } from './cases.js';
import { stateBehind } from './cluster-state.js';
import {
  type Category,
  compareVerdicts,
  compareWarnings,
  type Difference,
  fieldsOf,
  isDecodingRefusal,
  unjudgedError,
} from './compare.js';
import { compareDefaults } from './defaults.js';
import type { KeelguardAnswer } from './keelguard.js';
import { parseJson } from './parse.js';
import type { BadSeed } from './prepare.js';
import type { ServerAnswer } from './server.js';

export interface OldVersion {
  form: 'manifest' | 'live object' | 'live object without managedFields';
  object: JsonObject;
}

export interface Disagreement extends Difference {
  case: Case;
  old?: OldVersion;
}

export const LEAST_CAUGHT_PERCENT = 98;

export class Tally {
  readonly disagreements: Disagreement[] = [];
  readonly badSeeds: BadSeed[] = [];
  readonly setAside = new Map<string, number>();
  readonly kinds = new Set<string>();
  cases = 0;
  updates = 0;
  refused = 0;
  refusedInDecoding = 0;
  caught = 0;
  /** Caught, and the server named a field. */
  located = 0;

  add(one: Case, server: ServerAnswer, ours: KeelguardAnswer, old?: OldVersion): void {
    const state = ours.crash ? undefined : stateBehind(server, one.object);
    if (state) {
      this.setAside.set(state, (this.setAside.get(state) ?? 0) + 1);
      const unjudged = unjudgedError(server, ours);
      if (unjudged) this.disagreements.push({ ...unjudged, case: one, old });
      return;
    }
    this.cases++;
    this.kinds.add(`${one.seed.kind.apiVersion} ${one.seed.kind.kind}`);
    if (old) this.updates++;
    if (!server.accepted) {
      this.refused++;
      if (isDecodingRefusal(server)) this.refusedInDecoding++;
      if (ours.errors.length > 0) this.caught++;
      if (ours.errors.length > 0 && fieldsOf(server).length > 0) this.located++;
    }

    const verdict = compareVerdicts(server, ours);
    const differences = verdict ? [verdict] : [];
    if (server.accepted && !verdict) {
      differences.push(...compareWarnings(server, ours, old ? 'update' : 'create'));
      const { kind } = one.seed;
      // The answer to a review or a Binding is not the object.
      if (!old && ours.defaulted && kind.canBeApplied)
        differences.push(...compareDefaults(kind, parseJson(new Source('the answer', server.body)), ours.defaulted));
    }
    for (const difference of differences) this.disagreements.push({ ...difference, case: one, old });
  }

  count(category: Category): number {
    return this.disagreements.filter((disagreement) => disagreement.category === category).length;
  }

  get caughtPercent(): number {
    return this.refused === 0 ? 100 : (100 * this.caught) / this.refused;
  }

  get sameFieldPercent(): number {
    return this.located === 0 ? 100 : 100 - (100 * this.count('other field')) / this.located;
  }

  get passes(): boolean {
    return this.count('false alarm') + this.count('crash') === 0 && this.caughtPercent >= LEAST_CAUGHT_PERCENT;
  }
}
