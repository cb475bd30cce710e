import { beforeAll, describe, expect, it } from 'vitest';
import { describeCluster } from '../../../packages/testkit/src/vitest.js';
import { ADMISSION_PLANE } from './controllers.js';
import { runAdmission } from './run.js';
import { scoreOf } from './score.js';
import { WORKLOAD_KINDS } from './subjects.js';
import type { AdmissionTally } from './tally.js';

describe('the score of a case', () => {
  const short = { rule: 'admission/quota', severity: 'error', message: 'some pods would be refused' };
  const none = { ...short, message: 'it would get no pods' };
  const warning = { ...short, severity: 'warning' };

  it.each([
    ['Deployment', 'accepted', [warning], 'agreed'],
    ['Deployment', 'accepted', [short], 'false alarm'],
    ['Deployment', 'refused', [none], 'agreed'],
    ['Deployment', 'refused', [{ ...none, rule: 'admission/pod-security' }], 'missed'],
    ['Job', 'refused', [warning], 'missed'],
    ['Deployment', 'partial', [short], 'agreed'],
    ['Deployment', 'partial', [none], 'false alarm'],
    ['Deployment', 'partial', [warning], 'missed'],
    ['Job', 'partial', [warning], 'agreed'],
    ['Job', 'partial', [], 'missed'],
    ['Pod', 'refused', [{ ...short, message: 'the rule admission/quota failed on Pod a' }], 'crash'],
  ])('for a %s that is %s, with %j, is %s', (kind, outcome, findings, score) => {
    expect(scoreOf({ subject: { kind }, server: { outcome, message: 'exceeded quota' }, findings })).toBe(score);
  });
});

await describeCluster(
  'a short differential run of admission',
  (cluster) => {
    let tally: AdmissionTally;
    beforeAll(async () => {
      tally = await runAdmission(cluster(), { cases: 400, workloads: 42, seed: 'test' });
    }, 300_000);

    it('has the controllers judge every kind of workload', () => {
      expect([...tally.byKind.keys()]).toEqual(expect.arrayContaining(WORKLOAD_KINDS));
      expect(tally.byController.refused).toBeGreaterThan(5);
      expect(tally.byController.cases - tally.byController.refused).toBeGreaterThan(5);
    });

    it.each(['Pod Security', 'LimitRange', 'quota', 'quota scopes'])(
      'has accepted and refused cases under %s',
      (sort) => {
        const { cases, refused } = tally.bySurroundings.get(sort);

        expect(Math.min(refused, cases - refused)).toBeGreaterThan(cases / 5);
      },
    );

    it('finds no false alarm and no crash, and that Keelguard catches what the cluster refuses', () => {
      expect(tally.passes, tally.format()).toBe(true);
    });
  },
  ADMISSION_PLANE,
);
