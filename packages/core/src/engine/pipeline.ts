// One object in; out comes all that outlives it. It knows nothing of files, so every program can use it.

import type { Stamp } from '../labels/label-rules.js';
import { kindsReachedBy } from '../labels/spared/reach.js';
import { type RuleFinding, under } from '../object/finding.js';
import { type Identity, type KubeObject, typeOf } from '../object/identity.js';
import { isObject, type Json, stringAt, valueAt } from '../object/json.js';
import { getOrCreate } from '../object/maps.js';
import {
  type AdmissionRequest,
  type Claim,
  type Context,
  type Index,
  type Interception,
  isWholeWrite,
  type KindMatch,
  matchesKind,
  type ResourceFacts,
  type Rule,
} from '../object/rule.js';
import { releaseOf } from '../release/release.js';
import { validate } from '../rules/validate.js';
import type { Stored } from '../schema/apply/requests.js';
import { type CrdLookup, type Decoded, Schemas } from '../schema/schemas.js';
import { intercepts } from './interception.js';
import { runRule } from './rule-failure.js';
import { applyStamps, type Stamped } from './stamping.js';

/** An object as the server would hand it to a webhook. */
export interface Prepared extends Decoded {
  id: Identity;
  resource: ResourceFacts | undefined;
  request?: AdmissionRequest;
}

export type RuleClaim = Claim & { rule: string; kinds: readonly KindMatch[] };

/** What an object adds to the inventory. */
export interface Contribution {
  claims: RuleClaim[];
  facts: { index: string; key: string; fact: Json }[];
}

export interface Inspection {
  findings: RuleFinding[];
  questions: { rule: Rule; question: Json }[];
}

/** The kinds that the enabled rules and the stamps are about. */
export interface Needs {
  checked: KindMatch[];
  alsoOn: Interception[];
  stamped: KindMatch[];
  /** Those whose stored objects bear on the verdict on others. */
  read: KindMatch[];
  hasClaims: boolean;
}

export interface PipelineOptions {
  kubernetesVersion: string;
  /** For a namespaced object that names none. Without it, `default`. */
  namespace?: string;
  stamps: readonly Stamp[];
  rules: readonly Rule[];
  isEnabled(rule: Rule): boolean;
}

interface KindPlan {
  rules: Rule[];
  indexes: Index<Json>[];
  /** As far as the rules know. */
  namespaced: boolean;
}

export class Pipeline {
  readonly stamps: readonly Stamp[];
  readonly enabled: readonly Rule[];
  readonly #schemas: Schemas;
  readonly #plans = new Map<string, Map<string, KindPlan>>();

  constructor(private readonly options: PipelineOptions) {
    this.stamps = options.stamps;
    this.enabled = options.rules.filter((rule) => options.isEnabled(rule));
    this.#schemas = new Schemas(releaseOf(options.kubernetesVersion));
  }

  knowsKind(group: string | undefined, kind: string): boolean {
    if (this.#schemas.knowsKind(group, kind)) return true;
    return this.options.rules.some(({ checks }) =>
      checks.some((match) => match.kind === kind && match.group === (group ?? match.group)),
    );
  }

  /** The kinds of other objects on which the verdict on these depends. */
  kindsReadFor(types: readonly { group: string; kind: string }[]): KindMatch[] {
    return [...new Set(types.flatMap((type) => this.#planFor(type).rules))].flatMap(kindsReadBy);
  }

  needs(): Needs {
    return {
      checked: this.enabled.flatMap(({ checks }) => checks),
      alsoOn: this.enabled.flatMap(({ alsoOn = [] }) => alsoOn),
      stamped: this.stamps.flatMap(({ match }) => kindsReachedBy(match)),
      read: this.enabled.flatMap(kindsReadBy),
      hasClaims: this.enabled.some(({ checks, claims }) => claims !== undefined && checks.length > 0),
    };
  }

  identify(object: KubeObject, crds: CrdLookup): Identity {
    const type = typeOf(object);
    const isNamespaced = this.#schemas.isNamespaced(object, crds) ?? this.#planFor(type).namespaced;
    const namespace = isNamespaced
      ? stringAt(object, 'metadata', 'namespace') || (this.options.namespace ?? 'default')
      : '';
    return { group: type.group, kind: type.kind, namespace, name: stringAt(object, 'metadata', 'name') };
  }

  stamp(written: KubeObject, crds: CrdLookup): Stamped {
    const { stamps, namespace } = this.options;
    if (stamps.length === 0) return { object: written, findings: [] };
    return applyStamps(written, this.identify(written, crds), stamps, namespace);
  }

  prepare(written: KubeObject, crds: CrdLookup, stored?: Stored, id = this.identify(written, crds)): Prepared {
    const resource = this.#schemas.resourceOf(written, crds);
    const { object, merged, findings, submission, excusedBy, isTyped, origin } = this.#schemas.decode(
      inNamespace(written, id.namespace),
      crds,
      stored,
    );
    // A spread that adds keys gives each result a shape of its own in Node 20, which slows every later read.
    return { object, merged, findings, submission, excusedBy, isTyped, origin, id, resource };
  }

  /** For an object that the API server has prepared. */
  accept(
    object: KubeObject,
    id: Identity,
    { plural, request }: { plural?: string; request?: AdmissionRequest } = {},
  ): Prepared {
    const origin = this.#schemas.knowsKind(id.group, id.kind) ? 'built-in' : 'unknown';
    const resource = this.#schemas.resourceOf(object) ?? (plural ? { plural } : undefined);
    return { object: inNamespace(object, id.namespace), findings: [], origin, id, resource, request };
  }

  /** Given a list of failures, a rule that throws is added to it, and the others still run. */
  inspect(prepared: Prepared, old: KubeObject | undefined, failures?: RuleFinding[]): Inspection {
    const { object, id, request } = prepared;
    const rules =
      request && !isWholeWrite(request)
        ? this.enabled.filter(({ alsoOn }) => alsoOn?.some((one) => intercepts(one, request, id)))
        : this.#planFor(id).rules;
    const context = this.#contextOf(prepared, old);
    const inspection: Inspection = { findings: validate(prepared).slice(), questions: [] };
    for (const rule of rules) {
      runRule(rule, id, failures, () => {
        if (rule.check)
          for (const finding of rule.check(object, context)) inspection.findings.push(under(rule, finding));
        const question = rule.across?.ask(object, context);
        if (question !== undefined) inspection.questions.push({ rule, question });
      });
    }
    return inspection;
  }

  /** Undefined for the many objects that add nothing. */
  contributionOf(prepared: Prepared, failures?: RuleFinding[]): Contribution | undefined {
    const { object, id } = prepared;
    const { rules, indexes } = this.#planFor(id);
    const contribution: Contribution = { claims: [], facts: [] };
    for (const rule of rules) {
      if (!rule.claims) continue;
      runRule(rule, id, failures, () => {
        const claims = rule.claims?.(object, this.#contextOf(prepared, undefined)) ?? [];
        for (const { key, field, subject, kinds = rule.checks } of claims)
          contribution.claims.push({ rule: rule.id, key, field, subject, kinds });
      });
    }
    for (const index of indexes) {
      runRule(index, id, failures, () => {
        for (const [key, fact] of index.entries(object, id)) contribution.facts.push({ index: index.id, key, fact });
      });
    }
    return contribution.claims.length + contribution.facts.length > 0 ? contribution : undefined;
  }

  #contextOf({ id, origin, merged, request, resource }: Prepared, old: KubeObject | undefined): Context<KubeObject> {
    const { kubernetesVersion } = this.options;
    return { id, old, merged, request, resource, kubernetesVersion, builtIn: origin === 'built-in' };
  }

  #planFor(type: { group: string; kind: string }): KindPlan {
    return this.#plans.get(type.kind)?.get(type.group) ?? this.#addPlan(type);
  }

  #addPlan(type: { group: string; kind: string }): KindPlan {
    const indexes = new Map(this.enabled.flatMap((rule) => rule.across?.reads ?? []).map((index) => [index.id, index]));
    const clusterScoped = this.options.rules
      .flatMap(({ checks }) => checks)
      .filter(({ namespaced }) => namespaced === false);
    const plan = {
      rules: this.enabled.filter(({ checks }) => matchesKind(checks, type)),
      indexes: [...indexes.values()].filter(({ kinds }) => matchesKind(kinds, type)),
      namespaced: !matchesKind(clusterScoped, type),
    };
    getOrCreate(this.#plans, type.kind, () => new Map()).set(type.group, plan);
    return plan;
  }
}

export function kindsReadBy({ checks, claims, across }: Rule): KindMatch[] {
  return [...(claims ? checks : []), ...(across?.reads ?? []).flatMap(({ kinds }) => kinds)];
}

/** The server fills in the namespace, and clears that of a cluster-scoped object. */
function inNamespace(object: KubeObject, namespace: string): KubeObject {
  const metadata = valueAt(object, 'metadata');
  if (!isObject(metadata)) return object;
  const written = metadata.namespace ?? '';
  // A value of another type stays, for decoding to refuse.
  if (written === namespace || typeof written !== 'string') return object;
  const { namespace: _, ...rest } = metadata;
  return { ...object, metadata: namespace ? { ...rest, namespace } : rest };
}
