// Runs the invocations of mutating policies on one object, and keeps the record of what they did and may do.
import { FILLED_IN_LATER } from '../../../cel/runtime/values.js';
import { deltaOf, isEmptyDelta, pathAfter } from '../../../object/delta.js';
import { type FieldPath, stepOf, valueIn } from '../../../object/field-path.js';
import { doubted, forbidden, type RuleFinding } from '../../../object/finding.js';
import type { KubeObject } from '../../../object/identity.js';
import type { Invocation, Mutation, Setback } from '../../../object/invocation.js';
import { canonicalJson, isObject } from '../../../object/json.js';
import { distinctBy } from '../../../object/maps.js';
import { type MutationTrace, withoutSecrets } from '../../../object/mutation-trace.js';
import { veiled } from '../../../object/unknown-value.js';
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
  ) {}

  get findings(): RuleFinding[] {
    const distinct = distinctBy(this.#findings, ({ rule, message }) => `${rule} ${message}`);
    return distinct.map((finding) => withoutSecrets(finding, this.trace));
  }

  /** The second pass evaluates every policy's conditions again, but the mutations only of those that ask for it. */
  run(invocations: readonly Invocation[], isSecondPass: boolean): void {
    for (const invocation of invocations) {
      const mutates = !isSecondPass || this.#reinvocable.has(invocation.key);
      const match = invocation.match(withUnknowns(this.object, this.#unknownIn(this.object)));
      if (!match.isMatch) continue;
      const doubt = invocation.doubt ?? match.doubt;
      const { mutations, rule } = invocation;
      const targets = mutations.flatMap((one) => one.targets);
      if (match.failure) this.#setBack(invocation, { part: 'matchConditions', targets }, match.failure, doubt);
      if (match.failure || !mutates) continue;
      if (invocation.isReinvocable && !doubt) this.#reinvocable.add(invocation.key);
      const mutated = mutations.reduce((object, one) => this.#mutated(object, one, invocation, doubt), this.object);
      if (mutated === this.object) continue;
      if (doubt) this.#leaveOut(invocation, 'matchConditions', targets, `it may not apply, since ${doubt}`);
      else this.#commit(rule, mutated);
    }
  }

  #mutated(object: KubeObject, mutation: Mutation, invocation: Invocation, doubt: string | undefined): KubeObject {
    const { part } = mutation;
    const unknown = this.#unknownIn(object);
    const setBack = (setback: Setback): KubeObject => {
      this.#setBack(invocation, mutation, setback, doubt);
      return object;
    };
    const cautious = mutation.evaluate(withUnknowns(object, unknown));
    const copiesStandIns = 'cause' in cautious && cautious.isCopy;
    const patch = copiesStandIns ? mutation.evaluate(withUnknowns(object, this.#doubtfulIn(object))) : cautious;
    if ('cause' in patch) return setBack(patch);
    for (const secret of patch.secrets) this.trace.secrets.push(secret);
    const outcome = patched(object, patch, unknown, this.targetFor(invocation));
    if ('object' in outcome) {
      this.wantsSecondPass = true;
      if (copiesStandIns) this.#doubtCopies(invocation.rule, object, outcome.object);
      return outcome.object;
    }
    const { cause, message } = outcome;
    return setBack({
      cause,
      message: `${part} ${cause === 'unknown' ? 'was not applied' : 'fails'}, since ${message}`,
    });
  }

  #doubtCopies(rule: string, before: KubeObject, after: KubeObject): void {
    const entryAt = (path: FieldPath, object: KubeObject): string =>
      canonicalJson([stepOf(path.at(-1) ?? ''), valueIn(path, object) ?? null]);
    const standIns = new Set(this.unknownFields.map((field) => entryAt(field, before)));
    const copiesAt = (path: FieldPath): FieldPath[] => {
      const value = valueIn(path, after);
      if (Array.isArray(value)) return value.flatMap((_, index) => copiesAt([...path, index]));
      if (isObject(value)) return Object.keys(value).flatMap((key) => copiesAt([...path, key]));
      return standIns.has(entryAt(path, after)) ? [path] : [];
    };
    const fields = deltaOf(before, after).changed.flatMap(copiesAt);
    if (fields.length > 0)
      this.trace.doubts.push({ fields, why: `${rule} copies a value here that is not known yet`, areValues: true });
  }

  #commit(rule: string, object: KubeObject): void {
    const delta = deltaOf(this.object, object);
    if (isEmptyDelta(delta)) return;
    this.object = object;
    this.trace.steps.push({ rule, ...delta });
    this.unknownFields = this.unknownFields.map((path) => pathAfter(path, delta)).filter((path) => path !== undefined);
  }

  #setBack(
    invocation: Invocation,
    { part, targets }: Pick<Mutation, 'part' | 'targets'>,
    { cause, message }: Setback,
    doubt: string | undefined,
  ): void {
    const finding = findingOf(invocation, part, message);
    if (cause === 'unknown') this.#leaveOut(invocation, part, targets, message);
    else if (!invocation.isUnlikely && (cause === 'fatal' || !invocation.ignoresFailures))
      this.#findings.push(doubt ? doubted(finding, doubt) : finding);
  }

  #leaveOut(invocation: Invocation, part: string, fields: readonly FieldPath[], message: string): void {
    const { rule, doubt, isUnlikely } = invocation;
    this.trace.doubts.push({ fields: [...fields], why: `${rule} may change this${doubt ? `, but ${doubt}` : ''}` });
    if (isUnlikely) return;
    // It may also be the server, or an earlier policy, that sets the value.
    const reason = message.replace(FILLED_IN_LATER.message, 'it reads a value that is not known yet');
    const finding = findingOf(invocation, part, `${reason}; the object was taken without that change`);
    this.#findings.push({ ...finding, isUncertain: true, isUnevaluated: true });
  }

  #unknownIn(object: KubeObject): FieldPath[] {
    return [...this.unknownFields, ...this.#doubtfulIn(object)];
  }

  /** Where a field that may be written is missing, its parent too may be there or not. */
  #doubtfulIn(object: KubeObject): FieldPath[] {
    return this.trace.doubts
      .flatMap(({ fields }) => fields)
      .map((path) => {
        const missing = path.findIndex((_, depth) => valueIn(path.slice(0, depth + 1), object) === undefined);
        return missing < 0 ? path : path.slice(0, missing + 1);
      });
  }
}

/** The object's type stays known, even if a mutation may have written anywhere. */
function withUnknowns(object: KubeObject, fields: readonly FieldPath[]): KubeObject {
  if (fields.every((path) => path.length > 0)) return veiled(object, fields);
  const { apiVersion: _, kind: __, ...content } = object;
  return veiled(
    object,
    Object.keys(content).map((field) => [field]),
  );
}

function findingOf({ rule, binding, awaits }: Invocation, part: string, message: string): RuleFinding {
  const finding = { rule, ...forbidden([], message), offences: [[binding, part]], blocksOldOffenders: true };
  return awaits ? { ...finding, awaits } : finding;
}
