// A policy's mutations, run on one request with one parameter.
import { FILLED_IN_LATER } from '../../../cel/runtime/values.js';
import { textsIn } from '../../../manifest/secrets.js';
import type { FieldPath } from '../../../object/field-path.js';
import type { KubeObject } from '../../../object/identity.js';
import type { Invocation, Mutation, Patch } from '../../../object/invocation.js';
import type { Release } from '../../../release/release.js';
import type { admissionregistration } from '../../../release/types.js';
import { stepsOf } from '../../../schema/apply/json-patch.js';
import { type Expression, Expressions, failureOf, overBudget } from '../expressions.js';
import { type Inputs, withSecretsHidden } from '../secrets.js';
import { patchOf } from './patch-values.js';
import { targetsOf } from './targets.js';

export type MutatingSpec = admissionregistration.MutatingAdmissionPolicySpec;

export class Mutations {
  readonly #expressions: Expressions;
  readonly #mutations: (Expression & { targets: FieldPath[] })[];
  /** What stands in the policy is no secret. */
  readonly #text: string;

  constructor(spec: MutatingSpec) {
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
    return {
      match: (object) => {
        const { isMatch, failure, doubt } = this.#expressions.match(inputsFor(object), release);
        return { isMatch, doubt, failure: failure && { cause: 'error', message: failure.message } };
      },
      mutations: this.#mutations.map((one) => ({
        part: one.part,
        targets: one.targets,
        evaluate: (object) => this.#evaluate(one, inputsFor(object), release),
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

function textsOf(patch: Patch): string[] {
  if ('configuration' in patch) return textsIn(patch.configuration);
  return patch.operations.flatMap(({ op, path, value }) => [op, path, ...stepsOf(path), ...textsIn(value)]);
}
