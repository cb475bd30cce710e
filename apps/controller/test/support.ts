import { ControllerInstallation } from '@keelguard/testkit/controller';
import { expect, onTestFinished, vi } from 'vitest';

export const OWN = '/apis/keelguard.dev/v1alpha1';
export const REPORTS = '/apis/wgpolicyk8s.io/v1alpha2';
export const LEASE = '/apis/coordination.k8s.io/v1/namespaces/keelguard-system/leases/controller.keelguard.dev';

/** Waits until what it finds matches, and gives that. Unlike `eventually`, it serves tests that run side by side. */
export const until = (look, expected) =>
  vi.waitFor(
    async () => {
      const found = await look();
      expect({ found }).toMatchObject({ found: expected });
      return found;
    },
    { timeout: 60_000, interval: 100 },
  );

export const saying = (text) =>
  typeof text === 'string' ? expect.stringContaining(text) : expect.stringMatching(text);

export const requiring = (kinds) =>
  `labels:\n  require:\n    - { match: { kinds: [${kinds}], namespaces: [stage-*] }, selector: team }\n`;

/** Removed when the current test ends. */
export async function scratchInstallation(plane, config = '') {
  const installation = await ControllerInstallation.create(plane, config);
  onTestFinished(() => installation.remove());
  return installation;
}

/** With its conditions by type. */
export async function statusAt(plane, path) {
  const { status = {} } = await plane.api.get(path);
  return {
    ...status,
    ...Object.fromEntries((status.conditions ?? []).map((condition) => [condition.type, condition])),
  };
}

export async function eventsAbout(plane, namespace, kind) {
  const { items } = await plane.api.get(
    `/api/v1/namespaces/${namespace}/events?fieldSelector=involvedObject.kind=${kind}`,
  );
  return items
    .sort((a, b) => a.metadata.resourceVersion - b.metadata.resourceVersion)
    .map(({ type, reason }) => `${type} ${reason}`);
}

/** Each report's results, by the name in its scope. */
export async function reportsIn(plane, namespace) {
  const { items } = await plane.api.get(
    namespace ? `${REPORTS}/namespaces/${namespace}/policyreports` : `${REPORTS}/clusterpolicyreports`,
  );
  const linesOf = ({ results = [] }) =>
    results.map(({ result, policy, properties }) => `${result} ${policy} ${properties.field}`);
  return Object.fromEntries(items.map((report) => [report.scope?.name, linesOf(report)]));
}

/** The writes that went through a proxy, but for those to the Lease. */
export const writesThrough = ({ requests }) =>
  requests
    .filter(({ method, path }) => method !== 'GET' && !path.includes('/leases'))
    .map(({ method, path }) => `${method} ${path}`);
