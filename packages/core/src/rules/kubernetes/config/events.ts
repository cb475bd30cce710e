// An Event in both its APIs. The older one asks little of an event that has no eventTime.

import { show } from '../../../object/show.js';
import type { core, events } from '../../../release/types.js';
import {
  all,
  atLeast,
  type Check,
  evenIfAbsent,
  firstOf,
  forbidden,
  ifChanged,
  immutable,
  maxLength,
  onCreate,
  oneOf,
  qualifiedName,
  required,
  type Site,
  shape,
  when,
} from '../checks/index.js';

const givenTime: Check<string> = required(undefined, 'give a time such as 2026-03-31T09:30:00.000000Z');

/** A key that is the same for all spellings of a moment, to the microsecond. */
const instantOf = (time = ''): string => time && `${Date.parse(time)} ${/\.\d{3}(\d+)/.exec(time)?.[1]}`;

const fixedTime: Check<string> = evenIfAbsent((time, site, old) => {
  if (instantOf(time) !== instantOf(old)) immutable(time, site, old);
});

const shortText: Check<string> = required(maxLength(128));
const onlyInOlderApi = onCreate(forbidden('on a new event of events.k8s.io'));

function checkClusterScoped(namespace: string | undefined, homes: string[], site: Site): void {
  if (!homes.includes(namespace ?? 'default'))
    site.invalid(
      `with no namespace here, the event belongs in ${homes.map(show).join(' or ')}, but it is in ${show(namespace)}`,
    );
}

function namespaceFits<Field extends string>(
  field: Field,
): Check<Pick<core.Event, 'metadata' | 'eventTime'> & Record<Field, core.ObjectReference>> {
  return (event, site) => {
    const { namespace } = event.metadata;
    const theirs = event[field].namespace;
    const here = site.at(field, 'namespace');
    const isTimed = event.eventTime !== undefined;
    if (!theirs) checkClusterScoped(namespace, isTimed ? ['default', 'kube-system'] : ['default'], here);
    else if (!isTimed && theirs !== namespace)
      here.invalid(
        `the object is in ${show(theirs)} and the event in ${show(namespace)}, but they must be in one namespace`,
      );
  };
}

/** What both APIs ask of an event that has an eventTime, between the fields that they name differently. */
const TIMED = { reportingInstance: shortText, action: shortText, reason: shortText };

export const coreEvent: Check<core.Event> = all(
  namespaceFits('involvedObject'),
  when(
    ({ eventTime }) => eventTime,
    shape({ reportingComponent: required(qualifiedName), ...TIMED, message: maxLength(1024) }),
  ),
);

const deprecatedTime: Check<string> = firstOf(onlyInOlderApi, fixedTime);

export const event: Check<events.Event> = shape(
  {
    eventTime: firstOf(onCreate(givenTime), fixedTime),
    type: firstOf(onCreate(required(oneOf('Normal', 'Warning'))), immutable),
    series: ifChanged(shape({ count: required(atLeast(2)), lastObservedTime: givenTime })),
    regarding: immutable,
    related: immutable,
    reason: immutable,
    note: immutable,
    action: immutable,
    reportingController: immutable,
    reportingInstance: immutable,
    deprecatedFirstTimestamp: deprecatedTime,
    deprecatedLastTimestamp: deprecatedTime,
    deprecatedCount: firstOf(onlyInOlderApi, immutable),
    deprecatedSource: firstOf(shape({ component: onlyInOlderApi, host: onlyInOlderApi }), immutable),
  },
  namespaceFits('regarding'),
  when(
    ({ eventTime }) => eventTime,
    shape({ reportingController: required(qualifiedName), ...TIMED, note: maxLength(1024) }),
  ),
);
