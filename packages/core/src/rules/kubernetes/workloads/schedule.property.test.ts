import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { expectClear } from '../../../../test/clear-errors.js';
import { generated } from '../../../../test/generators/choices.js';
import { damagedText, INHERITED_NAMES, sometimesDamaged } from '../../../../test/generators/damage.js';
import { holds } from '../../../../test/property.js';
import { findingsOf, pod } from '../../../../test/support.js';

const ZONES = Intl.supportedValuesOf('timeZone');
const PIECES = ['*', '?', '/', '-', ',', ' ', '@', '@every ', 'TZ=', 'CRON_TZ=UTC ', 'JAN', 'sun', '60', '+', '1h'];
const COLUMNS = [
  [0, 59],
  [0, 23],
  [1, 31],
  [1, 12],
  [0, 6],
];

function soundSchedule({ pick, below, upTo, oneIn }) {
  if (oneIn(5)) return pick(['@daily', '@yearly', '@every 1h30m', '@every .5s']);
  const range = ([min, max]) => {
    const [first, last] = [min + below(max - min + 1), min + below(max - min + 1)].sort((a, b) => a - b);
    return pick(['*', '?', `${first}`, `${first}-${last}`]) + pick(['', `/${1 + below(99)}`]);
  };
  return COLUMNS.map((column) => [range(column), ...upTo(2, () => range(column))].join()).join(pick([' ', '\t', '  ']));
}

const cronJob = (spec) => ({
  apiVersion: 'batch/v1',
  kind: 'CronJob',
  metadata: { name: 'one' },
  spec: {
    schedule: '@daily',
    jobTemplate: { spec: { template: { spec: pod({}, { restartPolicy: 'Never' }).spec } } },
    ...spec,
  },
});

function expectOnlyAbout(field, findings) {
  for (const finding of findings) {
    expect(finding).toMatchObject({ rule: expect.stringMatching(/^kubernetes\//), field: `spec.${field}` });
    expectClear(finding.message);
  }
}

describe('a CronJob', () => {
  it('passes with any schedule of the grammar, in any zone', () => {
    const specs = generated((random) => ({ schedule: soundSchedule(random), timeZone: random.pick(ZONES) }));
    holds(
      fc.property(specs, (spec) => void expect(findingsOf(cronJob(spec))).toEqual([])),
      300,
    );
  });

  it('with a damaged schedule gets only clear findings about it, also where the old one names a zone', () => {
    const schedules = generated((random) => damagedText(random, soundSchedule(random), PIECES));
    const options = fc.constantFrom({}, { existing: cronJob({ schedule: 'TZ=UTC @daily' }) });
    const property = fc.property(schedules, options, (schedule, options) =>
      expectOnlyAbout('schedule', findingsOf(cronJob({ schedule }), options)),
    );
    holds(property, 700);
  });

  it('with a damaged time zone gets only clear findings about it', () => {
    const zones = generated((random) => {
      const zone = random.pick(random.pick([ZONES, [...INHERITED_NAMES, 'Local', '+01:00', 'Etc/GMT+1', 'utc']]));
      return sometimesDamaged(random, zone, ['/', '..', '+1', 'Etc/', '_']);
    });
    holds(
      fc.property(zones, (timeZone) => expectOnlyAbout('timeZone', findingsOf(cronJob({ timeZone })))),
      500,
    );
  });
});
