import type { FieldPath } from './field-path.js';
import type { Finding } from './finding.js';
import type { Identity, KubeObject } from './identity.js';
import type { Invocation } from './invocation.js';
import type { Json, JsonObject } from './json.js';
import type { Surroundings } from './surroundings.js';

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
  /** @internal The name of its resource, for a kind `*` that is known only by that. */
  plural?: string;
  /** The kind's scope, for when no CRD is at hand to tell it. */
  namespaced?: boolean;
  /** Kinds that a `*` does not cover. */
  except?: readonly KindMatch[];
  /** @internal Its rule or stamp passes over what a controller, the cluster or Keelguard made. */
  spares?: true;
}

/** With no name, any object of the kind. */
export type Consulted = KindMatch & { name?: string };

/** Where a policy is from, if it is not from the config. */
export interface PolicyOrigin {
  /** @internal The input delivers it, or it is among the objects that exist. */
  isDelivered?: true;
  /** @internal It was read from a cluster. */
  isOfCluster?: true;
}

export const ANY_KIND: KindMatch = { group: '*', kind: '*' };

export type PodSecurityLevel = 'privileged' | 'baseline' | 'restricted';

export const POD_SECURITY_LEVELS: PodSecurityLevel[] = ['privileged', 'baseline', 'restricted'];

export type Operation = 'CREATE' | 'UPDATE' | 'DELETE' | 'CONNECT';

export const OPERATIONS: readonly Operation[] = ['CREATE', 'UPDATE', 'DELETE', 'CONNECT'];

/** The request of an AdmissionReview, as the API server sent it. */
export interface AdmissionRequest {
  operation: Operation;
  resource: { group: string; version: string; resource: string };
  subResource?: string;
  userInfo?: { username?: string; uid?: string; groups?: string[]; extra?: Record<string, string[]> };
  dryRun?: boolean;
  options?: JsonObject;
}

/** Requests other than the create or update of a whole object. */
export interface Interception {
  kinds: readonly KindMatch[];
  operations: readonly Operation[];
  /** Empty for the object itself; `*` for that and every subresource. */
  subresource: string;
}

/** How a kind is served. */
export interface ResourceFacts {
  plural: string;
  versions?: readonly string[];
  /** Whether converting between them changes only the apiVersion. */
  versionsAreAlike?: boolean;
}

export interface Context<T> {
  id: Identity;
  /** The version of the object that is in the cluster, if it is known. */
  old?: T;
  /** @internal A field of the old version has the wrong type. */
  isOldUntyped?: boolean;
  /** @internal Why the cluster may get something else than this manifest. */
  doubt?: string;
  /** @internal The object with what an apply keeps of the old version, where the object itself is without that. */
  merged?(): T;
  /** @internal The fields whose values only stand in for ones that are filled in later. */
  unknownFields?: readonly FieldPath[];
  /** @internal Those of them that the manifest itself leaves open, if admission has added others. */
  placeholders?: readonly FieldPath[];
  /** Only in the webhook. */
  request?: AdmissionRequest;
  /** Undefined for a kind that neither a CRD nor the cluster tells of. */
  resource?: ResourceFacts;
  /** As `MAJOR.MINOR`. */
  kubernetesVersion: string;
  /** @internal The gates in which the cluster differs from the defaults. */
  featureGates?: Readonly<Record<string, boolean>>;
  /** @internal The level that the cluster enforces in a Namespace with no label. */
  podSecurity?: PodSecurityLevel;
  /** Whether Kubernetes itself defines the kind. */
  builtIn: boolean;
  /** @internal The objects that admission consults. Only a manifest has them, since the server consults them itself. */
  surroundings?: Surroundings;
  /** @internal For an object that a controller would make: the manifest, how many of it are sure to be wanted, and its owner. */
  madeFrom?: { object: KubeObject; context: Context<KubeObject>; count: number; maker?: Identity };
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
  /** @internal It also takes what controllers make from a manifest, as facts of that manifest. */
  countsMade?: true;
  /** @internal Its facts count only among objects that meet in one cluster, so an entry may have a `doubt`. */
  isOfOneCluster?: true;
  /** @internal It has no entry unless an object that admission consults is at hand. */
  needsSurroundings?: true;
  entries(object: KubeObject, id: Identity, context?: Context<KubeObject>): [key: string, fact: Fact][];
}

/** @internal A fact, with the object that gave it. */
export interface Witness<Fact extends Json> {
  id: Identity;
  fact: Fact;
  file: string;
  /** Whether the object exists, and is not of the input. */
  isStored: boolean;
  /** The object exists, and the change removes it. */
  isRemoved?: boolean;
  /** The object has an error that other objects have no part in. */
  isInvalid?: boolean;
  /** Objects of two variants, such as overlays, may never meet in one cluster. One with none meets all. */
  variant?: string;
}

/** Leaves out the asking object. Undefined means that the kinds could not be read, never that there are none. */
export interface Inventory {
  get<Fact extends Json>(
    index: Index<Fact>,
    key: string,
  ):
    | {
        id: Identity;
        fact: Fact;
        /** @internal Only with `isOfOneCluster`: the object's file, for a message. */
        file?: string;
        /** @internal Only with `isOfOneCluster`: why the object may never meet the asker. */
        doubt?: string;
      }[]
    | undefined;
  /** The length of what `get` gives, at no cost. */
  count(index: Index<Json>, key: string): number | undefined;
  /** @internal What follows from all the facts, the asker's too. It is computed once, however many ask. */
  digest?<Fact extends Json, Result>(
    index: Index<Fact>,
    key: string,
    compute: (witnesses: readonly Witness<Fact>[]) => Result,
  ): Result | undefined;
}

/** Data and pure functions. An object reaches them with its namespace and defaults, but may have any shape. */
export interface Rule<T = KubeObject, Question extends Json = Json> extends RuleInfo, PolicyOrigin {
  checks: readonly KindMatch[];
  /** The other requests that the webhook is to run it on. `context.request` tells them apart. */
  alsoOn?: readonly Interception[];
  /** @internal It also judges what controllers make from a manifest, such as the pods of a workload. */
  judgesMade?: true;
  /** @internal It has nothing to say unless an object that admission consults is at hand. */
  needsSurroundings?: true;
  /** @internal What it looks for is rarely in a repository, so it runs only against a cluster. */
  needsCluster?: true;
  /** @internal The objects that it reads from the surroundings of a manifest, apart from the usual ones. */
  consults?: readonly Consulted[];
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

/** @internal A step of mutating admission. */
export interface Mutator<T = KubeObject> {
  /** The rule that its findings are under. */
  id: string;
  checks: readonly KindMatch[];
  /** It must not change the object that it is given, and gives a decoded one. Undefined if it has nothing to do. */
  mutate(object: T, context: Context<T>): { object?: T; findings?: Finding[] } | undefined;
}

/** A MutatingAdmissionPolicy with its bindings. `engine/mutation.ts` runs it after the built-in steps. */
export interface MutatingPolicy extends RuleInfo, PolicyOrigin {
  checks: readonly KindMatch[];
  /** The writes of which the webhook must be told. */
  requests: readonly Interception[];
  /** What it reads from the inventory of a server. */
  reads: readonly Index<Json>[];
  /** The kinds that it reads from the surroundings of a manifest, apart from Namespaces. */
  consults: readonly Consulted[];
  /** One for each binding that matches, and for each of that binding's parameters. */
  invocations(object: KubeObject, context: Context<KubeObject>, inventory: Inventory | undefined): Invocation[];
}

/** Checks a rule against its own object and question types, and gives it the type that a list of rules takes. */
export function defineRule<T = KubeObject, Question extends Json = never>(rule: Rule<T, Question>): Rule {
  return rule as unknown as Rule;
}

/** A type whose plural is not given may have any. */
export function matchesKind(
  matches: readonly KindMatch[],
  type: { group: string; kind: string; plural?: string },
): boolean {
  const { group, kind, plural } = type;
  return matches.some(
    (match) =>
      (match.group === '*' || match.group === group) &&
      (match.kind === '*' || (match.kind.length === kind.length && match.kind.toLowerCase() === kind.toLowerCase())) &&
      (match.plural === undefined || match.plural === (plural ?? match.plural)) &&
      !(match.except && matchesKind(match.except, type)),
  );
}

/** The create or update of an object, as opposed to its deletion, a connection, or a write to a subresource. */
export function isWholeWrite(request: AdmissionRequest | undefined): boolean {
  return !request || (!request.subResource && (request.operation === 'CREATE' || request.operation === 'UPDATE'));
}
