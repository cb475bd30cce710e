import { ControllerInstallation } from '@keelguard/testkit/controller';
import { expect, onTestFinished, vi } from 'vitest';

export const OWN = '/apis/keelguard.dev/v1alpha1';
export const LEASE = '/apis/coordination.k8s.io/v1/namespaces/keelguard-system/leases/controller.keelguard.dev';

/** Waits until what it finds matches, and gives that. Unlike `expect.poll`, it serves tests that run side by side. */
export const until = (look, expected) =>
  vi.waitFor(
    async () => {
      const found = await look();
      expect({ found }).toMatchObject({ found: expected });
      return found;
    },
    // It only ends a hang. Filling a heap takes nine seconds on an idle machine, and over a minute on a busy one.
    { timeout: 180_000, interval: 100 },
  );

export const saying = (text) =>
  typeof text === 'string' ? expect.stringContaining(text) : expect.stringMatching(text);

export const requiring = (kinds) =>
  `labels:\n  require:\n    - { match: { kinds: [${kinds}], namespaces: [stage-*] }, selector: team }\n`;

/** Removed when the current test ends. */
export async function scratchInstallation(plane, config = '', files = {}) {
  const installation = await ControllerInstallation.create(plane, config, [], files);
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
