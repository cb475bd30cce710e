// How kustomize-controller treats one object, by what the object says of itself.
import type { ManifestFile } from '../../manifest/file.js';
import type { InputFinding } from '../../manifest/read.js';
import { describeObject, type KubeObject } from '../../object/identity.js';
import { valueAt } from '../../object/json.js';
import { annotationOn, labelOn } from '../../object/metadata.js';
import { renderFailed } from '../../rules/rendering.js';
import { type Declared, declaredIn } from '../declared.js';
import { KUSTOMIZATION } from './kinds.js';
import { remark } from './obstacle.js';

export function withPolicies(file: ManifestFile, kustomization: Declared): ManifestFile {
  const objects = file.source.text.includes(`${KUSTOMIZATION.group}/`) ? declaredIn(file) : [];
  const allSay = (policy: string, value: string): boolean =>
    objects.length > 0 && objects.every(({ object }) => says(object, policy, value));
  const isForced = valueAt(kustomization.object, 'spec', 'force') === true || allSay('force', 'enabled');
  return {
    ...file,
    ...(isForced && { isRecreated: true }),
    // Flux does not apply it, but it is likely to be in the cluster, so others may still refer to it.
    ...((allSay('reconcile', 'disabled') || allSay('ssa', 'ignore')) && { reported: new Set<string>() }),
  };
}

export function undecryptedAmong(files: readonly ManifestFile[], { object }: Declared): InputFinding[] {
  if (valueAt(object, 'spec', 'decryption') !== undefined) return [];
  const secret = files
    .filter(({ source }) => source.text.includes('sops'))
    .flatMap(declaredIn)
    .find(
      (one) =>
        one.id.kind === 'Secret' && !one.id.group && 'sops' in one.object && !says(one.object, 'decrypt', 'disabled'),
    );
  if (!secret) return [];
  const message = `Flux refuses ${describeObject(secret.id)}, which is encrypted with SOPS, unless the Kustomization has spec.decryption`;
  return [remark(renderFailed, ['spec', 'decryption'], message)];
}

function says(object: KubeObject, policy: string, value: string): boolean {
  const key = `${KUSTOMIZATION.group}/${policy}`;
  return [labelOn(object, key), annotationOn(object, key)].some((text) => text.toLowerCase() === value);
}
