// Reads the files that `policies` names. A policy that the API server would refuse is refused here too.
import { type Found, placeOf, readBackground } from '../engine/sources.js';
import type { ManifestFile } from '../manifest/file.js';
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
} from '../object/identity.js';
import { isRefusal } from '../rules/kubernetes/subjects.js';
import { BINDING, nameOf, POLICY, parameterKindOf, policyNameOf, policyRules } from '../rules/policy/index.js';
import { findingsOf } from '../schema/apply/requests.js';
import { customKindOf } from '../schema/custom/custom-kind.js';
import { type CrdLookup, Schemas } from '../schema/schemas.js';
import { DEFAULT_KUBERNETES_VERSION } from '../schema/version.js';
import { concealed } from '../secrets/conceal.js';
import { secretsIn } from '../secrets/find.js';
import { UserError } from '../user-error.js';
import { listed, show } from '../wording/show.js';
import { didYouMean } from '../wording/suggest.js';
import type { Config } from './config.js';
import type { Additions } from './parse.js';

const GROUP = 'admissionregistration.k8s.io';

export interface Policies extends Additions {
  /** Those of the files' objects that have a use, as they are written. */
  objects: KubeObject[];
}

/** @throws UserError with the place of each problem */
export function readPolicies(files: readonly ManifestFile[]): Policies {
  if (files.length === 0) return { addedRules: [], notices: [], objects: [] };
  const schemas = new Schemas(DEFAULT_KUBERNETES_VERSION);
  const byFile = files.map((file) => readBackground(file, 'policies', (group, kind) => schemas.knowsKind(group, kind)));
  const all = byFile.flat();
  const usedKinds = new Set(['Namespace', CRD, ...all.flatMap(({ object }) => parameterKindsOf(object))]);
  const isUsed = ({ object }: Found): boolean =>
    groupOf(object.apiVersion) === GROUP || hasPolicyKind(object) || usedKinds.has(groupKindOf(object));
  const found = all.filter(isUsed);
  const crds = crdsAmong(found);

  const problems: string[] = [];
  const seen = new Set<string>();
  const decoded = found.map((one) => {
    const result = schemas.decode(asV1(one.object), crds);
    const faults = [...findingsOf(result).filter(isRefusal), ...findMisfits(one.object, found, seen)];
    for (const fault of concealed(faults, () => [secretsIn([one.object])]))
      problems.push(`${placeOf(one, { rule: '', ...fault })}: ${describeFinding(fault)}`);
    return result.object;
  });
  if (problems.length > 0) throw new UserError(problems.join('\n'));

  const bound = new Set(decoded.filter(isBinding).map(policyNameOf));
  const unbound = decoded.filter((object) => isPolicy(object) && !bound.has(nameOf(object))).map(nameOf);
  const unused = all.filter((one) => !isUsed(one)).map(({ object }) => describeObject(identityOf(object)));
  const barren = files.filter((_, index) => byFile[index]?.length === 0).map(({ source }) => source.file);
  return {
    addedRules: policyRules(decoded),
    notices: [
      ...unbound.map((name) => `the policy ${name} has no binding, so it checks nothing`),
      ...(barren.length > 0 ? [`policies: found no object in ${listed(barren, 'or', 5)}`] : []),
      ...(unused.length > 0 ? [`policies: no policy has a use for ${listed(unused, 'or', 5)}`] : []),
    ],
    objects: found.map(({ object }) => object),
  };
}

/** A policy of the config takes the place of the cluster's of that name, with its bindings. */
export function withClusterPolicies(config: Config, objects: readonly KubeObject[]): Config {
  const taken = new Set(config.addedRules.map(({ id }) => id));
  return { ...config, addedRules: [...config.addedRules, ...policyRules(objects).filter(({ id }) => !taken.has(id))] };
}

const isPolicy = (object: KubeObject): boolean => groupKindOf(object) === POLICY;
const isBinding = (object: KubeObject): boolean => groupKindOf(object) === BINDING;
const hasPolicyKind = ({ kind }: KubeObject): boolean => [POLICY, BINDING].includes(groupKind({ group: GROUP, kind }));

function parameterKindsOf(object: KubeObject): string[] {
  const kind = isPolicy(object) ? parameterKindOf(object) : undefined;
  return kind ? [groupKindOf(kind)] : [];
}

/** The beta version, which Kubernetes 1.29 serves, has the same fields. */
function asV1(object: KubeObject): KubeObject {
  return object.apiVersion === `${GROUP}/v1beta1` ? { ...object, apiVersion: `${GROUP}/v1` } : object;
}

function findMisfits(object: KubeObject, all: readonly Found[], seen: Set<string>): Finding[] {
  const id = identityOf(object);
  if (!id.name) return [invalid(['metadata', 'name'], `the ${id.kind} has no name`)];
  if (seen.size === seen.add(identityKey(id)).size)
    return [invalid(['metadata', 'name'], `${describeObject(id)} is defined twice`)];
  if (id.group !== GROUP && hasPolicyKind(object))
    return [invalid(['apiVersion'], `a ${id.kind} has the apiVersion ${GROUP}/v1`)];
  if (id.group === GROUP && !isPolicy(object) && !isBinding(object))
    return [invalid(['kind'], `Keelguard evaluates ValidatingAdmissionPolicies and their bindings, and no ${id.kind}`)];
  const wanted = isBinding(object) ? policyNameOf(object) : '';
  const names = all.filter((other) => isPolicy(other.object)).map((other) => nameOf(other.object));
  if (!wanted || names.includes(wanted)) return [];
  return [invalid(['spec', 'policyName'], `the files hold no policy ${show(wanted)}${didYouMean(wanted, names)}`)];
}

function crdsAmong(found: readonly Found[]): CrdLookup {
  const kinds = new Map(
    found.flatMap(({ object }) => customKindOf(object) ?? []).map((kind) => [groupKind(kind), kind]),
  );
  return { find: (kind) => kinds.get(kind), kindsOf: () => [], servedScopeOf: () => undefined };
}
