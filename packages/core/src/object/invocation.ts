// A mutating policy, as one binding and one parameter bring it to bear on one request.
import type { FieldPath } from './field-path.js';
import type { KubeObject } from './identity.js';
import type { Json, JsonObject } from './json.js';

export interface PatchOperation {
  op: string;
  path: string;
  from?: string;
  value?: Json;
}

export type Patch = { operations: PatchOperation[] } | { configuration: JsonObject };

/** Why a mutation has no result. */
export interface Setback {
  /** `error`: the failure policy decides. `fatal`: a refusal whatever it says. `unknown`: Keelguard cannot tell. */
  cause: 'error' | 'fatal' | 'unknown';
  message: string;
  /** What is unknown is only copied, as part of a map or list, and decides nothing. */
  isCopy?: boolean;
}

export interface Mutation {
  /** Such as `mutations[1]`. */
  part: string;
  /** The fields that it could write, whatever the object. */
  targets: readonly FieldPath[];
  /** `secrets` are the texts in the patch that may come from a Secret. */
  evaluate(object: KubeObject): (Patch & { secrets: string[] }) | Setback;
}

export interface Invocation {
  /** The id of the policy's rule. */
  rule: string;
  binding: string;
  /** The same in both passes of admission. */
  key: string;
  isReinvocable: boolean;
  ignoresFailures: boolean;
  /** Why it is not certain that the server makes this invocation. */
  doubt?: string;
  /** By all that is at hand the server does not make it. So it gives no finding, only a doubt on those that it could cure. */
  isUnlikely?: boolean;
  /** The kind of an object that the inventory lacked. */
  awaits?: { group: string; kind: string };
  /** The CRD of the object's kind, if the policy has it. */
  definition?: KubeObject;
  match(object: KubeObject): { isMatch: boolean; failure?: Setback; doubt?: string };
  mutations: readonly Mutation[];
}
