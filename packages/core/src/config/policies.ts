// Reads the files that `policies` names. What the API server would refuse is refused, and so is what would check nothing.
import { type Found, placeOf, readBackground } from '../manifest/background.js';
import type { ManifestFile } from '../manifest/file.js';
import { readEntries } from '../manifest/read.js';
import type { KindKnowledge, SkipReason } from '../manifest/recognize.js';
import { secretsIn } from '../manifest/secrets.js';
import { splitDocuments } from '../manifest/split.js';
import { concealed } from '../object/conceal.js';
import { describeFinding, type Finding, invalid } from '../object/finding.js';
import {
  CRD,
  describeObject,
  groupKind,
  groupKindOf,
  groupOf,
  identityKey,
  identityOf,
  type KubeObject,
  typeOf,
} from '../object/identity.js';
import { distinctBy } from '../object/maps.js';
import { listed, show } from '../object/show.js';
import { didYouMean } from '../object/suggest.js';
import { UserError } from '../object/user-error.js';
import { BUILT_IN_KINDS } from '../release/kinds.js';
import { releaseOf } from '../release/release.js';
import { isRefusal } from '../rules/kubernetes/subjects.js';
import { nameOf, parameterKindOf, policyNameOf, policyRules } from '../rules/policy/index.js';
import { familyWith, POLICY_GROUP as GROUP, MUTATING, POLICY_KINDS, type PolicyFamily } from '../rules/policy/kinds.js';
import { mutatingPolicies } from '../rules/policy/mutating/index.js';
import { validate } from '../rules/validate.js';
import { customKindOf } from '../schema/custom/custom-kind.js';
import { type CrdLookup, Schemas } from '../schema/schemas.js';
import type { Config } from './config.js';
import type { Additions } from './parse.js';
import { withoutTests } from './test-files.js';

export interface Policies extends Additions {
  /** Those of the files' objects that have a use, as they are written. */
  objects: KubeObject[];
}

/** @throws UserError with the place of each problem */
export function readPolicies(files: readonly ManifestFile[]): Policies {
  if (files.length === 0) return { addedRules: [], notices: [], objects: [] };
  const schemas = new Schemas(releaseOf());
  const all = files.flatMap((file) => objectsOf(file, (group, kind) => schemas.knowsKind(group, kind)));
  const usedKinds = new Set(['Namespace', CRD, ...all.flatMap(({ object }) => parameterKindsOf(object))]);
  const isUsed = ({ object }: Found): boolean =>
    groupOf(object.apiVersion) === GROUP || hasPolicyKind(object) || usedKinds.has(groupKindOf(object));
  const found = all.filter(isUsed);
  const crds = crdsAmong(found);

  const problems: string[] = [];
  const note = (one: Found, faults: Finding[]): void => {
    for (const fault of concealed(faults, () => [secretsIn([one.object])]))
      problems.push(`${placeOf(one, { rule: '', ...fault })}: ${describeFinding(fault)}`);
  };
  const seen = new Set<string>();
  const decoded = found.map((one) => {
    const result = schemas.decode(asV1(one.object), crds);
    note(one, [...validate(result).filter(isRefusal), ...findMisfits(one.object, found, seen)]);
    return result.object;
  });
  const unused = all.filter((one) => !isUsed(one));
  // Any custom kind may be another engine's policy, since Gatekeeper has a kind for each of its constraints.
  for (const one of unused) if (!isBuiltIn(one.object)) note(one, [notEvaluated(one.object)]);
  // A fault in a binding would also show as its policy's lack of one.
  if (problems.length === 0) for (const one of found) note(one, findUnbound(one.object, decoded));
  if (problems.length > 0) throw new UserError(problems.join('\n'));
  if (!decoded.some(isPolicy)) {
    const names = files.map(({ source }) => source.file);
    throw new UserError(
      `policies: found no ValidatingAdmissionPolicy or MutatingAdmissionPolicy in ${listed(names, 'or', 5)}`,
    );
  }

  const strays = unused.map(({ object }) => describeObject(identityOf(object)));
  return {
    addedRules: policyRules(decoded),
    mutatingPolicies: mutatingPolicies(decoded),
    notices: strays.length > 0 ? [`policies: no policy has a use for ${listed(strays, 'or', 5)}`] : [],
    objects: found.map(({ object }) => object),
  };
}

/** A policy that was lost or not rendered must not pass for a file of another sort, so each is read as if it were named. */
function objectsOf(file: ManifestFile, isKnownKind: KindKnowledge): Found[] {
  const entries = file.named ? [] : [...readEntries(splitDocuments(file.source), { named: false, isKnownKind })];
  const isAll = (reason: SkipReason): boolean =>
    entries.length > 0 && entries.every((entry) => 'reason' in entry && entry.reason === reason);
  if (isAll('tool configuration')) return [];
  if (isAll('not a manifest'))
    throw new UserError(
      `${file.source.file}: this file among the policies is no manifest; restore it, move it away, or name the folder's policies one by one`,
    );
  const objects = readBackground({ ...file, named: true }, 'policies', isKnownKind);
  if (objects.length > 0) return withoutTests(objects);
  throw new UserError(`${file.source.file}: this file of policies holds no object; restore it, or remove it`);
}

/** A policy of the config takes the place of the cluster's of that name, with its bindings. */
export function withClusterPolicies(config: Config, objects: readonly KubeObject[]): Config {
  const joined = <One extends { id: string }>(own: readonly One[], theirs: readonly One[]): One[] =>
    distinctBy([...own, ...theirs.map((one) => ({ ...one, isOfCluster: true }))], ({ id }) => id);
  return {
    ...config,
    clusterPolicies: objects,
    addedRules: joined(config.addedRules, policyRules(objects)),
    mutatingPolicies: joined(config.mutatingPolicies, mutatingPolicies(objects)),
  };
}

const asPolicy = (object: KubeObject): PolicyFamily | undefined => familyWith('policy', typeOf(object));
const asBinding = (object: KubeObject): PolicyFamily | undefined => familyWith('binding', typeOf(object));
const isPolicy = (object: KubeObject): boolean => asPolicy(object) !== undefined;
const isBuiltIn = (object: KubeObject): boolean =>
  BUILT_IN_KINDS.some(({ apiVersion, kind }) => apiVersion === object.apiVersion && kind === object.kind);
const hasPolicyKind = ({ kind }: KubeObject): boolean => POLICY_KINDS.some((one) => one.kind === kind);

function parameterKindsOf(object: KubeObject): string[] {
  const kind = isPolicy(object) ? parameterKindOf(object) : undefined;
  return kind ? [groupKindOf(kind)] : [];
}

/** The versions that older releases serve have the same fields. */
function asV1(object: KubeObject): KubeObject {
  const isMutating = (asPolicy(object) ?? asBinding(object)) === MUTATING;
  const older = isMutating ? ['v1beta1', 'v1alpha1'] : ['v1beta1'];
  return older.some((version) => object.apiVersion === `${GROUP}/${version}`)
    ? { ...object, apiVersion: `${GROUP}/v1` }
    : object;
}

function findMisfits(object: KubeObject, all: readonly Found[], seen: Set<string>): Finding[] {
  const id = identityOf(object);
  if (!id.name) return [invalid(['metadata', 'name'], `the ${id.kind} has no name`)];
  if (seen.size === seen.add(identityKey(id)).size)
    return [invalid(['metadata', 'name'], `${describeObject(id)} is defined twice`)];
  if (id.group !== GROUP && hasPolicyKind(object))
    return [invalid(['apiVersion'], `a ${id.kind} has the apiVersion ${GROUP}/v1`)];
  if (id.group === GROUP && !hasPolicyKind(object)) return [notEvaluated(object)];
  const family = asBinding(object);
  const wanted = policyNameOf(object);
  if (!family || !wanted) return [];
  const policies = all.map((other) => other.object).filter(isPolicy);
  const names = policies.filter((policy) => asPolicy(policy) === family).map(nameOf);
  if (names.includes(wanted)) return [];
  const namesake = policies.find((policy) => nameOf(policy) === wanted);
  const message = namesake
    ? `${show(wanted)} is a ${namesake.kind}, which a ${id.kind} cannot bind`
    : `the files hold no policy ${show(wanted)}${didYouMean(wanted, names)}`;
  return [invalid(['spec', 'policyName'], message)];
}

function notEvaluated({ kind }: KubeObject): Finding {
  return invalid(
    ['kind'],
    `Keelguard evaluates validating and mutating admission policies and their bindings, and no ${kind}`,
  );
}

function findUnbound(object: KubeObject, all: readonly KubeObject[]): Finding[] {
  const name = nameOf(object);
  const family = asPolicy(object);
  if (!family || all.some((other) => asBinding(other) === family && policyNameOf(other) === name)) return [];
  const verb = family === MUTATING ? 'change' : 'check';
  const message = `the policy ${show(name)} has no binding, so it would ${verb} nothing; add a ${family.binding.kind}`;
  return [invalid(['metadata', 'name'], message)];
}

function crdsAmong(found: readonly Found[]): CrdLookup {
  const kinds = new Map(
    found.flatMap(({ object }) => customKindOf(object) ?? []).map((kind) => [groupKind(kind), kind]),
  );
  return {
    find: (kind) => kinds.get(kind),
    kindsOf: () => [],
    servedScopeOf: () => undefined,
    entryOf: () => undefined,
    cataloguedNear: () => [],
    isOfCluster: false,
  };
}
