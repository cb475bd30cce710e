// Each verdict is held twice: against Keelguard, and against the real API server.
import { describeCluster, programsForTests } from '@keelguard/testkit/vitest';
import { beforeAll, describe, expect, it, vi } from 'vitest';
import { askServer } from '../../../test/server.js';
import {
  areas,
  casesIn,
  defaultedForm,
  droppedIn,
  optionsOf,
  valuesAt,
  verdictOn,
} from '../../../test/verdict-rows.js';
import { minorOf } from '../../release/version.js';

describe.each(areas)('offline $area:', ({ rows }) => {
  it.each(rows)('$name', (row) => {
    expect(casesIn(row).length).toBeGreaterThan(0);
    for (const minor of new Set([row.since, row.until])) {
      const options = optionsOf(row, minor);
      for (const { object, title, severity, faults, dropped } of casesIn(row)) {
        expect.soft(verdictOn(object, options), `1.${minor}, ${title}`).toEqual({ severity, faults });
        if (dropped) expect.soft(droppedIn(object, options), `1.${minor}, ${title}`).toEqual(dropped);
        if (row.fills && !severity)
          expect.soft(valuesAt(defaultedForm(object, options), row.fills), `1.${minor}, ${title}`).toEqual(row.fills);
      }
    }
  });
});

const minor = minorOf((await programsForTests())?.version ?? '');
const holds = ({ since, until }) => since <= minor && minor <= until;
const serverOf = ({ gates }) =>
  gates ? `server with gates ${Object.values(gates).includes(false) ? 'off' : 'on'}` : 'server';

for (const name of ['server', 'server with gates on', 'server with gates off']) {
  const own = areas
    .map(({ area, rows }) => ({ area, rows: rows.filter((row) => holds(row) && serverOf(row) === name) }))
    .filter(({ rows }) => rows.length > 0);
  const featureGates = Object.assign({}, ...own.flatMap(({ rows }) => rows.map(({ gates }) => gates)));
  if (own.length > 0)
    await describeCluster(name, (cluster) => putToServer(own, cluster, featureGates), { featureGates });
}

function putToServer(areas, cluster, gates) {
  async function store(object) {
    const { accepted, body } = await askServer(cluster(), object, { store: true, apply: true });
    expect(accepted, body.message).toBe(true);
  }

  // A row may hold for a stored CRD that its release would not take as a new one, as for the cost of its rules.
  const hasRefusedCrd = (row) =>
    row.crd && verdictOn(row.formerCrd ?? row.crd, optionsOf({ gates }, minor)).severity === 'error';

  // The server delays each create of a kind by two seconds while its CRD is new, so they all grow old together.
  beforeAll(async () => {
    for (const row of areas.flatMap(({ rows }) => rows))
      if (row.crd && !hasRefusedCrd(row)) await store(row.formerCrd ?? row.crd);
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
    it.each(rows)('$name', async (row) => {
      if (hasRefusedCrd(row))
        return expect((await askServer(cluster(), row.formerCrd ?? row.crd)).accepted).toBe(false);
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
        const dropped = accepted ? droppedIn(object, optionsOf({ ...row, gates }, minor)) : [];
        const [sent, kept] = [object, body].map((one) =>
          valuesAt(one, Object.fromEntries(dropped.map((field) => [field]))),
        );
        for (const field of dropped) expect.soft(kept[field], `${title}: ${field}`).not.toEqual(sent[field]);
      }
    });
  });
}
