import { isLive } from '../../../object/live.js';
import { dnsLabelProblem } from '../../../object/names.js';
import { show } from '../../../object/show.js';
import type { apps, core } from '../../../release/types.js';
import {
  about,
  type Check,
  countOrShare,
  dnsLabel,
  each,
  firstOf,
  forbidden,
  ifFeature,
  immutableExcept,
  isZero,
  nonNegative,
  onCreate,
  oneOf,
  ratcheted,
  required,
  type Site,
  shape,
  union,
  when,
  where,
} from '../checks/index.js';
import { needsGate } from '../needs-gate.js';
import { podTemplate } from '../pod/template.js';
import { claimSpec } from '../storage/claim.js';
import { isRefusal, subjects } from '../subjects.js';
import { selectsItsPods } from './selector.js';
import { runsForever } from './template.js';

const MUTABLE = [
  'replicas',
  'ordinals',
  'template',
  'updateStrategy',
  'minReadySeconds',
  'persistentVolumeClaimRetentionPolicy',
] as const;

const retention: Check<string> = oneOf('Retain', 'Delete');

type Strategy = apps.StatefulSetUpdateStrategy;

const maxUnavailable: Check<number | string> = firstOf(countOrShare, (value, site) => {
  if (isZero(value)) site.invalid(`the value is ${show(value)}, with which no pod could be replaced; use 1 or more`);
});

const STRATEGIES: Record<string, Check<Strategy>> = {
  RollingUpdate: shape({ rollingUpdate: shape({ partition: nonNegative, maxUnavailable }) }),
  OnDelete: shape({ rollingUpdate: forbidden('with the type "OnDelete"') }),
};

const updateStrategy: Check<Strategy> = when(
  (_strategy, { release, walk }, old) =>
    release.has('StatefulSetRecreateStrategy') || (old?.type === 'Recreate' && isLive(walk.old ?? null)),
  union('type', { ...STRATEGIES, Recreate: shape({ rollingUpdate: forbidden('with the type "Recreate"') }) }),
  when(
    ({ type }, site) => type === 'Recreate' && site.release.knows('StatefulSetRecreateStrategy'),
    (_strategy, site) =>
      site.at('type').notSupported(`"Recreate" ${needsGate('StatefulSetRecreateStrategy', site.release)}`),
    union('type', STRATEGIES),
  ),
);

/** Keeps the warnings, and of the errors those that `isKept` picks by the template's field. */
function partly<T>(check: Check<T>, isKept: (field: unknown) => boolean): Check<T> {
  return (value, site, old) => {
    const { findings } = site.walk;
    const before = findings.length;
    check(value, site, old);
    if (findings.length === before) return;
    const depth = site.path.length;
    for (const finding of findings.splice(before))
      if (!isRefusal(finding) || isKept(finding.field[depth])) findings.push(finding);
  };
}

const wholeTemplate = ratcheted<core.PodTemplateSpec>(podTemplate, (finding) => finding.field[2] === 'spec');
/** Older releases leave the pods' spec, like the claims, for the controller to stumble over. */
const template: Check<core.PodTemplateSpec> = ifFeature(
  'validatesStatefulSetTemplates',
  wholeTemplate,
  partly(podTemplate, (field) => field === 'metadata'),
);

/** The controller sets each pod's host name, and adds a volume for each claim, in place of one with its name. */
function asPodsGetIt({
  template: { metadata, spec },
  volumeClaimTemplates = [],
}: apps.StatefulSetSpec): core.PodTemplateSpec {
  const claimed = new Set(
    volumeClaimTemplates.map((claim) => claim.metadata.name ?? '').filter((name) => !dnsLabelProblem(name)),
  );
  const volumeOf = (name: string): core.Volume => ({ name, persistentVolumeClaim: { claimName: name } });
  const own = (spec.volumes ?? []).map((volume) =>
    claimed.delete(volume.name ?? '') ? volumeOf(volume.name ?? '') : volume,
  );
  return {
    metadata,
    spec: { ...spec, hostname: undefined, subdomain: undefined, volumes: [...own, ...[...claimed].map(volumeOf)] },
  };
}

const isChecked = (site: Site): boolean => site.release.has('validatesStatefulSetTemplates') && !site.isUpdate;

const claimTemplate: Check<core.PersistentVolumeClaim> = about(
  subjects.storage,
  shape({
    metadata: where(isChecked, shape({ name: required(dnsLabel, 'it names the volume in each pod') })),
    spec: where(
      isChecked,
      claimSpec,
      partly(claimSpec, () => false),
    ),
  }),
);

const spec: Check<apps.StatefulSetSpec> = shape(
  {
    replicas: nonNegative,
    minReadySeconds: nonNegative,
    ordinals: shape({ start: nonNegative }),
    serviceName: ifFeature('validatesStatefulSetServiceName', onCreate(dnsLabel)),
    podManagementPolicy: oneOf('OrderedReady', 'Parallel'),
    updateStrategy,
    persistentVolumeClaimRetentionPolicy: shape({ whenDeleted: retention, whenScaled: retention }),
    revisionHistoryLimit: ifFeature('warnsOfNegativeRevisionHistory', (limit, site) => {
      if (limit < 0) site.dubious(`the limit is ${limit}, which keeps every revision forever; use 0 or more`);
    }),
    template: ifFeature(
      'validatesStatefulSetTemplates',
      runsForever(),
      runsForever(() => true),
    ),
    volumeClaimTemplates: each(claimTemplate),
  },
  (value, site, old) => template(asPodsGetIt(value), site.at('template'), old && asPodsGetIt(old)),
  selectsItsPods,
  ifFeature(
    'allowsRevisionHistoryUpdates',
    immutableExcept('selector', 'revisionHistoryLimit', ...MUTABLE),
    immutableExcept('selector', ...MUTABLE),
  ),
);

export const statefulSet: Check<apps.StatefulSet> = shape({ spec });
