// The little that may change in a Pod.
import { canonicalJson } from '../../../object/json.js';
import { counted, show } from '../../../object/show.js';
import type { core } from '../../../release/types.js';
import { APP_ARMOR_PREFIX } from '../../../schema/built-in/defaults/pod-profiles.js';
import { about, type Check, refuseChange, where } from '../checks/index.js';
import { subjects } from '../subjects.js';
import { asAdmitted } from './admitted.js';
import { MIRROR } from './annotations.js';
import { CONTAINER_LISTS } from './each-container.js';
import { narrowsPlacement, withoutPlacement } from './gated-update.js';
import { keepsQosClass, withoutResizable } from './resize.js';

const IN_A_POD = 'in an existing Pod';

function keptAnnotations({ metadata }: core.Pod): Record<string, string> {
  const entries = Object.entries(metadata.annotations ?? {});
  return Object.fromEntries(entries.filter(([key]) => key === MIRROR || key.startsWith(APP_ARMOR_PREFIX)));
}

const deadlineOnlyFalls: Check<core.PodSpec> = ({ activeDeadlineSeconds: seconds }, site, old) => {
  const before = old?.activeDeadlineSeconds;
  if (before === undefined || (seconds !== undefined && seconds <= before)) return;
  site
    .at('activeDeadlineSeconds')
    .invalid(`the deadline was ${before} and is now ${seconds ?? 'missing'}, but ${IN_A_POD} it can only be lowered`);
};

const tolerationsOnlyGrow: Check<core.PodSpec> = ({ tolerations = [] }, site, old) => {
  const identify = ({ key, operator, value, effect }: core.Toleration): string =>
    canonicalJson([key ?? '', operator ?? '', value ?? '', effect ?? '']);
  const kept = new Set(tolerations.map(identify));
  const lost = old?.tolerations?.find((toleration) => !kept.has(identify(toleration)));
  if (!lost) return;
  site
    .at('tolerations')
    .forbidden(
      `the existing Pod's toleration of ${lost.key ? show(lost.key) : 'every taint'} is changed or gone, but only its tolerationSeconds can change; restore it`,
    );
};

const gatesOnlyShrink: Check<core.PodSpec> = ({ schedulingGates = [] }, site, old) => {
  const before = new Set(old?.schedulingGates?.map(({ name }) => name));
  for (const [index, { name }] of schedulingGates.entries())
    if (!before.has(name))
      site
        .at('schedulingGates', index, 'name')
        .forbidden(`the gate ${show(name)} is new, but ${IN_A_POD} gates can only be removed`);
};

function fixedPart(spec: core.PodSpec): core.PodSpec {
  const withoutImage = (container: core.Container): core.Container => ({ ...container, image: undefined });
  return {
    ...spec,
    containers: spec.containers?.map(withoutImage),
    initContainers: spec.initContainers?.map(withoutImage),
    activeDeadlineSeconds: undefined,
    tolerations: undefined,
    schedulingGates: undefined,
  };
}

const restIsFixed: Check<core.PodSpec> = (spec, site, old = {}) => {
  for (const list of CONTAINER_LISTS) {
    const [count, before] = [spec[list]?.length ?? 0, old[list]?.length ?? 0];
    if (count !== before)
      return site
        .at(list)
        .forbidden(
          `the existing Pod has ${counted(before, 'container')} here and this has ${count}, but none can be added or removed; delete the Pod and create it anew`,
        );
  }
  const [now, before] = [fixedPart(spec), fixedPart(old)];
  if (!old.schedulingGates?.length) return refuseChange(now, before, site, IN_A_POD);
  narrowsPlacement(now, site, before);
  refuseChange(withoutPlacement(now, before), withoutPlacement(before, now), site, IN_A_POD);
};

const onlyResizes: Check<core.PodSpec> = (spec, site, old = {}) => {
  keepsQosClass(spec, site, old);
  restIsFixed(withoutResizable(spec), site, withoutResizable(old));
};

const specUpdate: Check<core.PodSpec> = about(
  subjects.immutable,
  deadlineOnlyFalls,
  tolerationsOnlyGrow,
  gatesOnlyShrink,
  where(
    ({ release }) => release.has('InPlacePodVerticalScaling') && !release.has('resizesBySubresource'),
    onlyResizes,
    restIsFixed,
  ),
);

export const podUpdate: Check<core.Pod> = (pod, site, old) => {
  if (!old) return;
  refuseChange(keptAnnotations(pod), keptAnnotations(old), site.at('metadata', 'annotations'), IN_A_POD);
  const [spec, oldSpec] = asAdmitted(pod, old);
  specUpdate(spec, site.at('spec'), oldSpec);
};
