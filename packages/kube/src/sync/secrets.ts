import { secretsIn } from '@keelguard/core/manifest/secrets';
import { Concealer, type Secrets } from '@keelguard/core/object/conceal';
import {
  describeObject,
  groupKind,
  groupKindOf,
  type Identity,
  identityOf,
  type KubeObject,
} from '@keelguard/core/object/identity';
import { isObject, objectAt } from '@keelguard/core/object/json';
import { getOrCreate, groupBy } from '@keelguard/core/object/maps';
import { customKindOf, schemaOf } from '@keelguard/core/schema/custom/custom-kind';
import type { LiveCluster } from '@keelguard/core/workflows/check/clusters';
import type { SyncResult } from './result.js';

const isSecret = (object: KubeObject): boolean => groupKindOf(object) === 'Secret';

/** The server keeps no record of who set `stringData`, so a key that is taken out of it would stay for ever. */
export function withoutStringData(object: KubeObject): KubeObject {
  const { stringData, ...rest } = object;
  if (!isSecret(object) || !isObject(stringData) || !isObject(object.data ?? {})) return object;
  const entries = Object.entries(stringData).map(([key, value]) => [key, value ?? ''] as const);
  if (entries.some(([, value]) => typeof value !== 'string')) return object;
  const encoded = entries.map(([key, value]) => [key, Buffer.from(String(value)).toString('base64')]);
  return { ...rest, data: { ...objectAt(object, 'data'), ...Object.fromEntries(encoded) } };
}

/** Conceals secrets in what the server and its webhooks say about an object, which is given as it is declared and as it is stored. */
export function conceal(message: string, versions: readonly (KubeObject | undefined)[]): string {
  return Concealer.of([secretsIn(versions)])?.text(message) ?? message;
}

interface Input {
  object: KubeObject;
  id: Identity;
  place: string;
}

/**
 * Only a CRD tells which fields are passwords, and a refusal can quote a manifest before it is checked. So all that a
 * result says about a declared object is searched once more. A line starts with its object, or with the object's place.
 */
export function withoutSecrets(result: SyncResult, input: readonly Input[], live?: LiveCluster): SyncResult {
  const { objects, problems, warnings } = result;
  if (problems.length + warnings.length === 0 && !objects.some(({ reason }) => reason)) return result;
  const crds = [...(live?.crds ?? []), ...input.map(({ object }) => object)].flatMap((one) => customKindOf(one) ?? []);
  const kinds = new Map(crds.map((custom) => [groupKind(custom), custom]));
  const stored = groupBy(live?.objects ?? [], (one) => describeObject(identityOf(one)));
  const bySubject = groupBy(
    input.flatMap((one) => [one.place, describeObject(one.id)].map((subject) => ({ ...one, subject }))),
    ({ subject }) => subject,
  );
  const found = new Map<string, (Secrets | undefined)[]>();
  const secretsOf = ({ object, id }: Input): Secrets | undefined =>
    secretsIn([object, ...(stored.get(describeObject(id)) ?? [])], {
      schema: schemaOf(object, kinds.get(groupKind(id))),
    });
  const about = (subject: string, text: string): string =>
    Concealer.of(getOrCreate(found, subject, () => (bySubject.get(subject) ?? []).map(secretsOf)))?.text(text) ?? text;
  const inLine = (line: string): string =>
    line.replace(/^(.*?): (.*)$/s, (_, subject, text) => `${subject}: ${about(subject, text)}`);
  return {
    ...result,
    objects: objects.map((one) => (one.reason ? { ...one, reason: about(describeObject(one), one.reason) } : one)),
    problems: problems.map(inLine),
    warnings: warnings.map(inLine),
  };
}
