import type { Release } from '../../release/release.js';
import type { Value } from './values.js';

/** What the server lets one evaluation of one expression cost. */
export const EXPRESSION_COST_LIMIT = 1_000_000;
/** What the server charges for building a list. */
export const LIST_COST = 10;
/** What the server charges for comparing two items of this kind, as it sorts a list. */
export const sortingFactor = (kind: string): number => (kind === 'string' || kind === 'bytes' ? 2.1 : 2);
/** About a second of work. */
const EFFORT_LIMIT = 50_000_000;
const SHARED_EFFORT_LIMIT = 4 * EFFORT_LIMIT;

export class CostExceeded extends Error {}

/** Keelguard cannot tell what the server makes of the expression. */
export class Unevaluable extends Error {}

/** The steps of all the expressions about one object, since a rule may run once for each item of a list. */
export class SharedEffort {
  left = SHARED_EFFORT_LIMIT;
}

/** The state of one evaluation. */
export class EvalState {
  /** In the server's units, and never more than the server counts. */
  cost = 0;
  /** The variables of macros. */
  readonly slots: Value[] = [];
  private effort = 0;

  constructor(
    readonly variable: (name: string) => Value,
    readonly release: Release,
    private readonly shared = new SharedEffort(),
  ) {}

  charge(cost: number): void {
    this.cost += cost;
    if (this.cost > EXPRESSION_COST_LIMIT) throw new CostExceeded();
  }

  /** For work that the server does not charge for, and bounds only by the timeout of its request. */
  strain(steps: number): void {
    this.effort += steps;
    if (this.effort > EFFORT_LIMIT) throw new Unevaluable(`it takes more than the limit of ${EFFORT_LIMIT} steps`);
    this.shared.left -= steps;
    if (this.shared.left < 0)
      throw new Unevaluable(`the object's expressions take more than the limit of ${SHARED_EFFORT_LIMIT} steps`);
  }
}

/** A compiled expression, or a part of one. */
export type Step = (state: EvalState) => Value;
