// A new Pod's AppArmor annotations and fields are filled in from each other.

import type { Release } from '../../../release/release.js';
import type { core } from '../../../release/types.js';

export const APP_ARMOR_PREFIX = 'container.apparmor.security.beta.kubernetes.io/';
export const LOCAL_PROFILE = 'localhost/';

const LONGEST_NAME = 4095;
const derived = new WeakSet<core.AppArmorProfile>();

/** Whether the manifest has only the annotation. */
export function isFromAnnotation(profile: core.AppArmorProfile): boolean {
  return derived.has(profile);
}

/** Seccomp profiles are written alike. An incomplete profile has no such form. */
export function annotationOf({ type, localhostProfile }: core.AppArmorProfile): string | undefined {
  if (type === 'Localhost') return localhostProfile === undefined ? undefined : LOCAL_PROFILE + localhostProfile;
  if (type === 'RuntimeDefault') return 'runtime/default';
  return type === 'Unconfined' ? 'unconfined' : undefined;
}

function profileOf(annotation: string): core.AppArmorProfile | undefined {
  if (annotation === 'runtime/default') return { type: 'RuntimeDefault' };
  if (annotation === 'unconfined') return { type: 'Unconfined' };
  const name = annotation.startsWith(LOCAL_PROFILE) ? annotation.slice(LOCAL_PROFILE.length) : '';
  const isValid = name !== '' && name === name.trim() && Buffer.byteLength(name) <= LONGEST_NAME;
  return isValid ? { type: 'Localhost', localhostProfile: name } : undefined;
}

export function alignAppArmor({ metadata, spec }: core.Pod, release: Release): void {
  if (!release.has('AppArmorFields') || spec.os?.name === 'windows') return;
  const ofPod = spec.securityContext?.appArmorProfile;
  for (const container of [...(spec.initContainers ?? []), ...(spec.containers ?? [])]) {
    const key = APP_ARMOR_PREFIX + (container.name ?? '');
    const annotation = metadata.annotations?.[key];
    const own = container.securityContext?.appArmorProfile;
    if (annotation === undefined) {
      const text = !release.has('addsNoAppArmorAnnotations') && annotationOf(own ?? ofPod ?? {});
      if (!text) continue;
      metadata.annotations ??= {};
      metadata.annotations[key] = text;
    } else if (!own && annotation !== annotationOf(ofPod ?? {})) {
      const appArmorProfile = profileOf(annotation);
      if (!appArmorProfile) continue;
      derived.add(appArmorProfile);
      container.securityContext = { ...container.securityContext, appArmorProfile };
    }
  }
}
