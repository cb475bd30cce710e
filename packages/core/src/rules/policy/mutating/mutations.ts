// A policy's mutations, run on one request with one parameter.
import { FILLED_IN_LATER } from '../../../cel/runtime/values.js';
import { textsIn } from '../../../manifest/secrets.js';
import { type FieldPath, overlaps } from '../../../object/field-path.js';
import type { KubeObject } from '../../../object/identity.js';
import type { Invocation, Mutation, Patch, PatchOperation } from '../../../object/invocation.js';
import type { Release } from '../../../release/release.js';
import type { admissionregistration } from '../../../release/types.js';
import { stepsOf } from '../../../schema/apply/json-patch.js';
import { type Expression, Expressions, failureOf, overBudget } from '../expressions.js';
import { type Inputs, READS_SECRET, SECRET_FIELDS, withSecretsHidden } from '../secrets.js';
import { patchOf } from './patch-values.js';
import { targetsOf } from './targets.js';

export type MutatingSpec = admissionregistration.MutatingAdmissionPolicySpec;

export class Mutations {
  readonly #expressions: Expressions;
  readonly #mutations: (Expression & { targets: FieldPath[] })[];
  /** What stands in the policy is no secret. */
  readonly #text: string;

  /** @param seesSecrets is false for a policy of the input, which could copy a value in pieces that no concealing would find */
  constructor(
    spec: MutatingSpec,
    private readonly seesSecrets: boolean,
  ) {
    this.#expressions = new Expressions(spec);
    this.#mutations = (spec.mutations ?? []).map(({ patchType, jsonPatch, applyConfiguration }, index) => {
      const isJsonPatch = patchType === 'JSONPatch';
      const source = (isJsonPatch ? jsonPatch : applyConfiguration)?.expression ?? '';
      return {
        ...this.#expressions.compile(`mutations[${index}]`, source, true),
        targets: targetsOf(source, isJsonPatch),
      };
    });
    this.#text = [
      ...this.#mutations.map(({ source }) => source),
      ...(spec.variables ?? []).map((one) => one.expression),
    ].join('\n');
  }

  get usesNamespace(): boolean {
    return this.#expressions.usesNamespace;
  }

  over(inputsFor: (object: KubeObject) => Inputs, release: Release): Pick<Invocation, 'match' | 'mutations'> {
    const shown = (object: KubeObject): Inputs => {
      const inputs = inputsFor(object);
      return (!this.seesSecrets && withSecretsHidden(inputs)) || inputs;
    };
    return {
      match: (object) => {
        const { isMatch, failure, doubt } = this.#expressions.match(shown(object), release);
        return { isMatch, doubt, failure: failure && { cause: 'error', message: failure.message } };
      },
      mutations: this.#mutations.map((one) => ({
        part: one.part,
        targets: one.targets,
        evaluate: (object) => {
          const patch = this.#evaluate(one, shown(object), release);
          const isBarred =
            !this.seesSecrets &&
            object.kind === 'Secret' &&
            'operations' in patch &&
            patch.operations.some(readsSecretField);
          return isBarred ? { cause: 'unknown', message: `${one.part} was not applied, since ${READS_SECRET}` } : patch;
        },
      })),
    };
  }

  /** Each mutation has its own budget, and works the variables out anew. */
  #evaluate(expression: Expression, inputs: Inputs, release: Release): ReturnType<Mutation['evaluate']> {
    const activation = this.#expressions.activate(inputs, release);
    const result = activation.run(expression.program);
    if (activation.isSpent) return { cause: 'error', message: overBudget(expression).message };
    if (result.status !== 'value') {
      const { cause, message } = failureOf(expression, result, activation);
      return { cause: cause === 'unknown' ? cause : 'error', message };
    }
    const patch = patchOf(result.value, release);
    if ('cause' in patch) {
      const outcome = patch.cause === 'unknown' ? 'was not evaluated' : 'fails';
      const isCopy = patch.message === FILLED_IN_LATER.message;
      return { cause: patch.cause, message: `${expression.part} ${outcome}, since ${patch.message}`, isCopy };
    }
    const texts = withSecretsHidden(inputs) ? textsOf(patch) : [];
    return { ...patch, secrets: texts.filter((text) => !this.#text.includes(text)) };
  }
}

function readsSecretField({ op, path, from }: PatchOperation): boolean {
  const pointer = op === 'test' ? path : from;
  return pointer !== undefined && SECRET_FIELDS.some((field) => overlaps(field, stepsOf(pointer)));
}

function textsOf(patch: Patch): string[] {
  if ('configuration' in patch) return textsIn(patch.configuration);
  return patch.operations.flatMap(({ op, path, value }) => [op, path, ...stepsOf(path), ...textsIn(value)]);
}
