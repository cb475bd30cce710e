// Runs the invocations of mutating policies on one object, and keeps the record of what they did and may do.

import { FILLED_IN_LATER } from '../../../cel/runtime/values.js';
import { deltaOf, isEmptyDelta, pathAfter } from '../../../object/delta.js';
import { type FieldPath, overlaps, valueIn } from '../../../object/field-path.js';
import { doubted, forbidden, type RuleFinding } from '../../../object/finding.js';
import type { KubeObject } from '../../../object/identity.js';
import type { Invocation, Mutation, Setback } from '../../../object/invocation.js';
import { distinctBy } from '../../../object/maps.js';
import { type MutationTrace, withoutSecrets } from '../../../object/mutation-trace.js';
import { veiled } from '../../../object/unknown-value.js';
import { type Addition, withEarlyPlugins } from './early-plugins.js';
import { patched, type Target } from './patcher.js';

export class Chain {
  readonly trace: MutationTrace = { steps: [], doubts: [], secrets: [] };
  /** Whether the server goes through admission a second time. Any patch that applies has it do so. */
  wantsSecondPass = false;
  readonly #findings: RuleFinding[] = [];
  readonly #reinvocable = new Set<string>();

  constructor(
    public object: KubeObject,
    /** They move with their items. */
    public unknownFields: readonly FieldPath[],
    private readonly targetFor: (invocation: Invocation) => Target,
    /** Whether the object is yet to go through the server's default plugins. */
    private readonly isUnadmitted: boolean,
  ) {}

  get findings(): RuleFinding[] {
    return distinctBy(this.#findings, ({ rule, message }) => `${rule} ${message}`).map((one) =>
      withoutSecrets(one, this.trace),
    );
  }

  /** The second pass evaluates every policy's conditions again, but the mutations only of those that ask for it. */
  run(invocations: readonly Invocation[], isSecondPass: boolean): void {
    let view = this.isUnadmitted ? withEarlyPlugins(this.object) : asItIs(this.object);
    for (const invocation of invocations) {
      const match = invocation.match(this.#veiled(view.object, view));
      if (!match.isMatch) continue;
      const doubt = invocation.doubt ?? match.doubt;
      if (match.failure) this.#fail(invocation, 'matchConditions', { cause: 'error', ...match.failure }, doubt);
      if (match.failure || (isSecondPass && !this.#reinvocable.has(invocation.key))) continue;
      if (invocation.isReinvocable) this.#reinvocable.add(invocation.key);

      let { object } = view;
      for (const mutation of invocation.mutations) object = this.#mutated(object, view, mutation, invocation, doubt);
      if (object === view.object) continue;
      if (doubt) {
        const fields = invocation.mutations.flatMap(({ targets }) => targets);
        this.#leaveOut(invocation, 'matchConditions', fields, `it may not apply, since ${doubt}`);
        continue;
      }
      view = { ...view, object };
      this.#commit(invocation.rule, view.takeOut(object));
    }
  }

  #mutated(
    object: KubeObject,
    view: Addition,
    mutation: Mutation,
    invocation: Invocation,
    doubt: string | undefined,
  ): KubeObject {
    const { part, targets } = mutation;
    const patch = mutation.evaluate(this.#veiled(object, view));
    let setback = 'cause' in patch ? patch : undefined;
    let earlierDoubt: string | undefined;
    if (!('cause' in patch)) {
      for (const secret of patch.secrets) this.trace.secrets.push(secret);
      const outcome = patched(object, patch, this.#unknownIn(object, view), this.targetFor(invocation));
      this.wantsSecondPass ||= 'object' in outcome;
      if ('object' in outcome) return outcome.object;
      const verb = outcome.cause === 'unknown' ? 'was not applied' : 'fails';
      setback = { cause: outcome.cause, message: `${part} ${verb}, since ${outcome.message}` };
      // A path that is missing may be one that an earlier mutation makes.
      const open = this.#unknownIn(object, view);
      if (targets.some((target) => open.some((field) => overlaps(field, target))))
        earlierDoubt = this.trace.doubts.at(-1)?.why;
    }
    if (setback?.cause === 'unknown') this.#leaveOut(invocation, part, targets, setback.message);
    else if (setback) this.#fail(invocation, part, setback, doubt ?? earlierDoubt);
    return object;
  }

  #commit(rule: string, object: KubeObject): void {
    const delta = deltaOf(this.object, object);
    this.object = object;
    if (isEmptyDelta(delta)) return;
    this.trace.steps.push({ rule, ...delta });
    this.unknownFields = this.unknownFields.map((path) => pathAfter(path, delta)).filter((path) => path !== undefined);
  }

  #fail(invocation: Invocation, part: string, { cause, message }: Setback, doubt: string | undefined): void {
    if ((invocation.ignoresFailures && cause === 'error') || invocation.isUnlikely) return;
    const finding = findingOf(invocation, part, message);
    this.#findings.push(doubt ? doubted(finding, doubt) : finding);
  }

  #leaveOut(invocation: Invocation, part: string, fields: readonly FieldPath[], message: string): void {
    const { rule, doubt, isUnlikely } = invocation;
    const reason =
      this.trace.doubts.length > 0
        ? message.replace(FILLED_IN_LATER.message, 'it reads a value that is not known')
        : message;
    this.trace.doubts.push({ fields: [...fields], why: `${rule} may change this${doubt ? `, but ${doubt}` : ''}` });
    if (isUnlikely) return;
    this.#findings.push({
      ...findingOf(invocation, part, `${reason}; the object was taken without that change`),
      isUncertain: true,
    });
  }

  #veiled(object: KubeObject, view: Addition): KubeObject {
    const fields = this.#unknownIn(object, view);
    // An expression needs the object's type, whatever else is unknown.
    const inside = fields.flatMap((path) =>
      path.length > 0
        ? [path]
        : Object.keys({ spec: null, ...object })
            .filter((key) => key !== 'apiVersion' && key !== 'kind')
            .map((key) => [key]),
    );
    return veiled(object, inside);
  }

  /** Where a field that may be written is missing, even its parent may be there or not. */
  #unknownIn(object: KubeObject, view: Addition): FieldPath[] {
    const doubtful = this.trace.doubts
      .flatMap(({ fields }) => fields)
      .map((path) => {
        const missing = path.findIndex((_, depth) => valueIn(path.slice(0, depth + 1), object) === undefined);
        return missing < 0 ? path : path.slice(0, missing + 1);
      });
    return [...this.unknownFields, ...view.unknownFields, ...doubtful];
  }
}

function asItIs(object: KubeObject): Addition {
  return { object, unknownFields: [], takeOut: (mutated) => mutated };
}

function findingOf({ rule, binding, awaits }: Invocation, part: string, message: string): RuleFinding {
  return {
    rule,
    ...forbidden([], message),
    offences: [[binding, part]],
    blocksOldOffenders: true,
    ...(awaits && { awaits }),
  };
}
