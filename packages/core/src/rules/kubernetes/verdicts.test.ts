// Each verdict is held twice: against Keelguard, and against the real API server.
import { describeCluster } from '@keelguard/testkit/vitest';
import { beforeAll, describe, expect, it, vi } from 'vitest';
import { askServer } from '../../../test/server.js';
import { areas, casesIn, defaultedForm, optionsOf, valuesAt, verdictOn } from '../../../test/verdict-rows.js';
import { minorOf } from '../../release/version.js';

describe.each(areas)('offline $area:', ({ rows }) => {
  it.each(rows)('$name', (row) => {
    expect(casesIn(row).length).toBeGreaterThan(0);
    for (const minor of new Set([row.since, row.until])) {
      const options = optionsOf(row, minor);
      for (const { object, title, severity, faults } of casesIn(row)) {
        expect.soft(verdictOn(object, options), `1.${minor}, ${title}`).toEqual({ severity, faults });
        if (row.fills && !severity)
          expect.soft(valuesAt(defaultedForm(object, options), row.fills), `1.${minor}, ${title}`).toEqual(row.fills);
      }
    }
  });
});

await describeCluster('server', (cluster) => {
  const applies = ({ since, until }) => minorOf(cluster().version) >= since && minorOf(cluster().version) <= until;

  async function store(object) {
    const { accepted, body } = await askServer(cluster(), object, { store: true, apply: true });
    expect(accepted, body.message).toBe(true);
  }

  // The server delays each create of a kind by two seconds while its CRD is new, so they all grow old together.
  beforeAll(async () => {
    for (const row of areas.flatMap(({ rows }) => rows))
      if (row.crd && applies(row)) await store(row.formerCrd ?? row.crd);
  });

  async function untilServed({ old, build, accepts }) {
    await vi.waitFor(() => askServer(cluster(), old ?? build(accepts[0])), { timeout: 60_000, interval: 20 });
  }

  async function untilVerdict(object, accepted) {
    const isAccepted = async () => (await askServer(cluster(), object, { apply: true })).accepted;
    await expect.poll(isAccepted, { interval: 20 }).toBe(accepted);
  }

  async function tighten(row) {
    await store(row.crd);
    const { object } = casesIn(row).find(({ severity }) => severity === 'error');
    await untilVerdict(object, false);
  }

  describe.each(areas)('$area:', ({ rows }) => {
    it.for(rows)('$name', async (row, { skip }) => {
      skip(!applies(row));
      if (row.crd) await untilServed(row);
      if (row.old) await store(row.old);
      if (row.awaitsStatus) await untilVerdict(row.build(row.accepts[0]), true);
      if (row.formerCrd) await tighten(row);

      for (const { object, title, severity, faults } of casesIn(row)) {
        const { accepted, body, warnings } = await askServer(cluster(), object, {
          apply: Boolean(row.old),
        });
        expect.soft(accepted, `${title}: ${body.message}`).toBe(severity !== 'error');
        if (!row.isSilent && faults.some((fault) => /^(deprecated|dubious|finalizer) /.test(fault)))
          expect.soft(warnings, title).not.toEqual([]);
        if (row.fills && !severity) expect.soft(valuesAt(body, row.fills), title).toEqual(row.fills);
      }
    });
  });
});
