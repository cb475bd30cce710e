// Seccomp and AppArmor profiles in their older form, as annotations.

import { show } from '../../../object/show.js';
import { firstVersionWith } from '../../../release/release.js';
import type { core } from '../../../release/types.js';
import {
  APP_ARMOR_PREFIX,
  annotationOf,
  isFromAnnotation,
  LOCAL_PROFILE,
} from '../../../schema/built-in/defaults/pod-profiles.js';
import type { Check, Site } from '../checks/index.js';
import { relativePath } from '../storage/paths.js';
import { eachContainer } from './each-container.js';
import { describeAbsent } from './unknown-name.js';

const POD_SECCOMP = 'seccomp.security.alpha.kubernetes.io/pod';
const SECCOMP_PREFIX = 'container.seccomp.security.alpha.kubernetes.io/';
const FORMS = '"runtime/default", "unconfined" or "localhost/NAME"';

const annotationAt = (site: Site, key: string): Site => site.at('metadata', 'annotations', { key });

function checkSeccompValue(value: string, site: Site): void {
  if (value.startsWith(LOCAL_PROFILE)) relativePath(value.slice(LOCAL_PROFILE.length), site);
  else if (!['runtime/default', 'docker/default', 'unconfined'].includes(value))
    site.invalid(`${show(value)} is not a seccomp profile; use ${FORMS}`);
}

function checkAppArmorValue(value: string, site: Site): void {
  if (!value.startsWith(LOCAL_PROFILE) && !['runtime/default', 'unconfined', ''].includes(value))
    site.invalid(`${show(value)} is not an AppArmor profile; use ${FORMS}`);
}

function containerNames({ containers = [], initContainers = [], ephemeralContainers = [] }: core.PodSpec): Set<string> {
  return new Set([...containers, ...initContainers, ...ephemeralContainers].map(({ name = '' }) => name));
}

/** `site` is that of the field. */
function checkAgreement(profile: core.AppArmorProfile, key: string, value: string, site: Site): void {
  const expected = annotationOf(profile);
  if (expected === undefined || expected === value) return;
  const areBothLocal = profile.type === 'Localhost' && value.startsWith(LOCAL_PROFILE);
  site
    .at(areBothLocal ? 'localhostProfile' : 'type')
    .forbidden(
      `the profile is ${show(expected)} here, but ${show(value)} in the annotation ${show(key)}; remove the annotation`,
    );
}

function compareWithFields({ metadata: { annotations = {} }, spec }: core.PodTemplateSpec, site: Site): void {
  // In a Pod, the server compares annotation and field only on create.
  const mustAgree = !site.isUpdate || site.walk.object.kind !== 'Pod';

  function compareSeccomp(key: string, context: core.SecurityContext | undefined, owner: Site): void {
    const value = annotations[key]?.replace(/^docker\/default$/, 'runtime/default');
    if (value === undefined) return;
    if (!context?.seccompProfile)
      annotationAt(site, key).deprecated(
        `this annotation has had no effect since Kubernetes ${firstVersionWith('ignoresSeccompAnnotations')}; set securityContext.seccompProfile`,
      );
    else if (mustAgree)
      checkAgreement(context.seccompProfile, key, value, owner.at('securityContext', 'seccompProfile'));
  }

  function compareAppArmor(key: string, own: core.AppArmorProfile | undefined, owner: Site): void {
    const value = annotations[key];
    if (value === undefined || !site.release.has('AppArmorFields')) return;
    const profile = own ?? spec.securityContext?.appArmorProfile;
    if (!profile || isFromAnnotation(profile))
      annotationAt(site, key).deprecated(
        `this annotation is deprecated since Kubernetes ${firstVersionWith('AppArmorFields')}; set securityContext.appArmorProfile`,
      );
    else if (mustAgree && spec.os?.name !== 'windows')
      checkAgreement(profile, key, value, owner.at('securityContext', 'appArmorProfile'));
  }

  compareSeccomp(POD_SECCOMP, spec.securityContext, site.at('spec'));
  eachContainer(spec, site.at('spec'), ({ name = '', securityContext }, owner) => {
    compareSeccomp(SECCOMP_PREFIX + name, securityContext, owner);
    compareAppArmor(APP_ARMOR_PREFIX + name, securityContext?.appArmorProfile, owner);
  });
}

export const profileAnnotations: Check<core.PodTemplateSpec> = (pod, site) => {
  let hasProfiles = false;
  let names: Set<string> | undefined;
  for (const [key, value] of Object.entries(pod.metadata.annotations ?? {})) {
    if (key === POD_SECCOMP || key.startsWith(SECCOMP_PREFIX)) checkSeccompValue(value, annotationAt(site, key));
    else if (key.startsWith(APP_ARMOR_PREFIX)) {
      const name = key.slice(APP_ARMOR_PREFIX.length);
      names ??= containerNames(pod.spec);
      if (names.has(name)) checkAppArmorValue(value, annotationAt(site, key));
      else annotationAt(site, key).invalid(describeAbsent('container', name, names));
    } else continue;
    hasProfiles = true;
  }
  if (hasProfiles) compareWithFields(pod, site);
};
