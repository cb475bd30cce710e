// How the pods of a Job are scheduled as a group.
import type { batch } from '../../../release/types.js';
import {
  about,
  all,
  type Check,
  dnsLabel,
  dnsSubdomain,
  each,
  evenIfAbsent,
  exactlyOneOf,
  firstOf,
  frozenWithout,
  immutable,
  maxItems,
  positive,
  qualifiedName,
  required,
  shape,
  uniqueBy,
} from '../checks/index.js';
import { subjects } from '../subjects.js';

type Scheduling = batch.JobSchedulingConfiguration;

const disruptsOnlyGangs: Check<Scheduling> = ({ disruptionMode, schedulingPolicy }, site) => {
  if (disruptionMode?.all && !schedulingPolicy?.gang)
    site.at('disruptionMode').invalid('"all" needs the schedulingPolicy "gang"; set that, or use "single"');
};

const scheduling: Check<Scheduling> = shape(
  {
    schedulingPolicy: shape({ gang: shape({ minCount: positive }) }, exactlyOneOf('basic', 'gang')),
    schedulingConstraints: shape({ topology: all(maxItems(1), each(shape({ key: required(qualifiedName) }))) }),
    disruptionMode: exactlyOneOf('single', 'all'),
    resourceClaims: all(
      maxItems(4),
      each(
        shape(
          { name: required(dnsLabel), resourceClaimName: dnsSubdomain, resourceClaimTemplateName: dnsSubdomain },
          exactlyOneOf('resourceClaimName', 'resourceClaimTemplateName'),
        ),
      ),
      uniqueBy('name'),
    ),
  },
  disruptsOnlyGangs,
);

const gangFits: Check<batch.JobSpec> = ({ scheduling, parallelism = 1 }, site) => {
  const minCount = scheduling?.schedulingPolicy?.gang?.minCount ?? parallelism;
  if (minCount > parallelism)
    site
      .at('scheduling', 'schedulingPolicy', 'gang', 'minCount')
      .invalid(`the value is ${minCount}, but must be at most parallelism, which is ${parallelism}`);
};

export const groupScheduling: Check<batch.JobSpec> = about(subjects.scheduling, shape({ scheduling }, gangFits));

function withoutGangSize(value: Scheduling | undefined): Scheduling | undefined {
  return value?.schedulingPolicy?.gang
    ? { ...value, schedulingPolicy: { ...value.schedulingPolicy, gang: {} } }
    : value;
}

export const schedulingUpdate: Check<Scheduling> = firstOf(
  evenIfAbsent((value, site, old) => immutable(withoutGangSize(value), site, withoutGangSize(old))),
  frozenWithout('WorkloadWithJob'),
);
