import type { FieldPath } from '../object/field-path.js';
import type { Finding } from '../object/finding.js';
import type { Identity, KubeObject } from '../object/identity.js';
import type { Json } from '../object/json.js';

export type Severity = 'error' | 'warning';
export type Level = Severity | 'ignore';

export const LEVELS: Level[] = ['error', 'warning', 'ignore'];

/** What users see of a rule. The rules of reading and decoding are only this: their stage finds the faults. */
export interface RuleInfo {
  /** `family/name` */
  id: string;
  /** The default; the config can change it. */
  severity: Level;
  description: string;
  remedy: string;
}

export interface KindMatch {
  /** Empty for the core group, `*` for any. */
  group: string;
  /** In any letter case, or `*` for any. */
  kind: string;
  /** The kind's scope, for when no CRD is at hand to tell it. */
  namespaced?: boolean;
  /** Kinds that a `*` does not cover. */
  except?: readonly KindMatch[];
}

export const ANY_KIND: KindMatch = { group: '*', kind: '*' };

export interface Context<T> {
  id: Identity;
  /** The version of the object that is in the cluster, if it is known. */
  old?: T;
  /** Such as `1.34`. */
  kubernetesVersion: string;
  /** Whether Kubernetes itself defines the kind. */
  builtIn: boolean;
}

/** A key that only one object may hold. */
export interface Claim {
  key: string;
  field: FieldPath;
  /** What the key stands for, in a message. Default: the key. */
  subject?: string;
  /** The kinds whose objects can have this key, if fewer than the rule checks. */
  kinds?: readonly KindMatch[];
}

/** The facts that a rule needs to know of other objects, by key. */
export interface Index<Fact extends Json> {
  id: string;
  kinds: readonly KindMatch[];
  entries(object: KubeObject, id: Identity): [key: string, fact: Fact][];
}

/** Leaves out the asking object. Undefined means that the kinds could not be read, never that there are none. */
export interface Inventory {
  get<Fact extends Json>(index: Index<Fact>, key: string): { id: Identity; fact: Fact }[] | undefined;
  /** The length of what `get` gives, at no cost. */
  count(index: Index<Json>, key: string): number | undefined;
}

/** Data and pure functions. An object reaches them with its namespace and defaults, but may have any shape. */
export interface Rule<T = KubeObject, Question extends Json = Json> extends RuleInfo {
  checks: readonly KindMatch[];
  /** What the object alone decides. */
  check?(object: T, context: Context<T>): Finding[];
  claims?(object: T, context: Context<T>): Claim[];
  /** What needs other objects. Only the question outlives the object. */
  across?: {
    reads: readonly Index<Json>[];
    ask(object: T, context: Context<T>): Question | undefined;
    answer(question: Question, inventory: Inventory): Finding[];
  };
}

/** Checks a rule against its own object and question types, and gives it the type that a list of rules takes. */
export function defineRule<T = KubeObject, Question extends Json = never>(rule: Rule<T, Question>): Rule {
  return rule as unknown as Rule;
}

export function matchesKind(matches: readonly KindMatch[], { group, kind }: { group: string; kind: string }): boolean {
  return matches.some(
    (match) =>
      (match.group === '*' || match.group === group) &&
      (match.kind === '*' || match.kind.toLowerCase() === kind.toLowerCase()) &&
      !(match.except && matchesKind(match.except, { group, kind })),
  );
}
