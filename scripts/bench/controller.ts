// Audits a large cluster: one replica sees it fill and change, and a second takes over when the first is killed.
import { setTimeout as sleep } from 'node:timers/promises';
import {
  ControllerInstallation,
  defineReports,
  reportsIn,
  type ServerProcess,
  writesThrough,
} from '../../packages/testkit/src/controller/index.js';
import { type ControlPlane, type Programs, startControlPlane, startProxy } from '../../packages/testkit/src/index.js';
import { defineOverrides, override, overridesPath } from '../../packages/testkit/src/webhook/index.js';
import { median, row } from './timing.js';
import { PATTERNS } from './workload.js';

const DEPLOYMENTS = 10_000;
const NAMESPACES = 100;
const ONE_IN = 10;
const OVERRIDES = DEPLOYMENTS / ONE_IN;
const LABEL = 'app.kubernetes.io/part-of';
const CONFIG = `labels: { require: [{ match: { kinds: [Deployment], namespaces: [team-*] }, selector: ${LABEL} }] }`;
const CHANGES = 20;
const SETTLE_SECONDS = 5;
/** Longer than a watch lasts, so each is renewed meanwhile. */
const IDLE_SECONDS = 70;
const WAIT_LIMIT_SECONDS = 600;
const MAX_MEGABYTES = 200;
const MAX_REPORT_SECONDS = 2;
const MAX_TAKEOVER_SECONDS = 20;

const deploymentsIn = (namespace: string): string => `/apis/apps/v1/namespaces/${namespace}/deployments`;

export async function benchController(programs: Programs): Promise<boolean> {
  const plane = await startControlPlane(programs, { controllers: true });
  const proxy = await startProxy(plane);
  let installation: ControllerInstallation | undefined;
  try {
    await Promise.all([defineReports(plane), defineOverrides(plane)]);
    installation = await ControllerInstallation.create(plane, CONFIG);
    const first = await installation.lead();
    const second = await installation.start([], { server: proxy.url });
    await fill(plane);
    await settle(first);
    const delays = await timeReports(plane);
    const checks = await countChecks(plane, first);
    const firstMegabytes = await first.peakMegabytes();

    await first.stop();
    const takeover = await secondsUntil(async () => (await second.metric('keelguard_leader')) === 1);
    await settle(second);
    await sleep(IDLE_SECONDS * 1000);
    const writes = writesThrough(proxy).length;
    const secondMegabytes = await second.peakMegabytes();

    const slowest = Math.max(...delays);
    console.log(`audit of ${DEPLOYMENTS} Deployments, one in ${ONE_IN} with a finding, and ${OVERRIDES} overrides`);
    row('leader while they are made', `${firstMegabytes.toFixed(0)} MB (under ${MAX_MEGABYTES})`);
    row('leader that lists them', `${secondMegabytes.toFixed(0)} MB (under ${MAX_MEGABYTES})`);
    row(
      'change to report',
      `${median(delays).toFixed(2)} s, at worst ${slowest.toFixed(2)} (at most ${MAX_REPORT_SECONDS})`,
    );
    row('checks for a clash of two', `${checks.object} changed, ${checks.dependency} dependant (1 and 1)`);
    row('takeover after a kill', `${takeover.toFixed(1)} s (at most ${MAX_TAKEOVER_SECONDS})`);
    row(`writes then and for ${IDLE_SECONDS} s`, `${writes} but to the Lease (0)`);
    return [
      Math.max(firstMegabytes, secondMegabytes) < MAX_MEGABYTES,
      slowest <= MAX_REPORT_SECONDS,
      checks.object === 1 && checks.dependency === 1,
      takeover <= MAX_TAKEOVER_SECONDS,
      writes === 0,
    ].every(Boolean);
  } finally {
    await installation?.remove();
    await proxy.stop();
    await plane.stop();
  }
}

/** Each gets its ReplicaSet and its status from kube-controller-manager. Pods would only load the API server. */
async function fill({ api, kubectl }: ControlPlane): Promise<void> {
  const asJson = ['create', '--dry-run=client', '-o', 'json', '-f', '-'];
  const { stdout: pattern } = await kubectl(asJson, PATTERNS[0]?.replace(/replicas: \d+/, 'replicas: 0'));
  const fillNamespace = async (_: unknown, index: number): Promise<void> => {
    const namespace = `team-${index}`;
    await api.create('/api/v1/namespaces', { metadata: { name: namespace } });
    for (let made = 0; made < DEPLOYMENTS / NAMESPACES; made++) {
      const name = `orders-${made}`;
      const deployment = JSON.parse(pattern.replaceAll('orders', name).replace('"shop"', `"${namespace}"`));
      if (made % ONE_IN === 0) {
        delete deployment.metadata.labels[LABEL];
        await api.create(overridesPath(namespace), override(namespace, `override-${made}`, [name]));
      }
      await api.create(deploymentsIn(namespace), deployment);
    }
  };
  await Promise.all(Array.from({ length: NAMESPACES }, fillNamespace));
}

/** Waits until it has audited everything, and nothing changes any more. */
async function settle(replica: ServerProcess): Promise<void> {
  const expected = {
    // With the controller's own Deployment.
    'keelguard_audit_objects ': DEPLOYMENTS + OVERRIDES + 1,
    keelguard_audit_objects_with_findings: DEPLOYMENTS / ONE_IN,
    keelguard_queue_depth: 0,
  };
  await secondsUntil(async () => {
    const checks = await replica.metric('keelguard_audit_checks_total');
    await sleep(SETTLE_SECONDS * 1000);
    const wanted = Object.entries({ ...expected, keelguard_audit_checks_total: checks });
    const reached = await Promise.all(wanted.map(async ([name, value]) => (await replica.metric(name)) === value));
    return reached.every(Boolean);
  });
}

/** From the start of the write until the report is there, or gone. */
async function timeReports(plane: ControlPlane): Promise<number[]> {
  const delays: number[] = [];
  for (let change = 0; change < CHANGES; change++) {
    const namespace = `team-${Math.floor(change / 2)}`;
    const breaks = change % 2 === 0;
    const labels = { [LABEL]: breaks ? null : 'storefront' };
    const [seconds] = await Promise.all([
      secondsUntil(async () => 'orders-1' in (await reportsIn(plane, namespace)) === breaks),
      plane.api.patch(`${deploymentsIn(namespace)}/orders-1`, { metadata: { labels } }),
    ]);
    delays.push(seconds);
  }
  return delays;
}

/** For an override that comes to select what one other does. It is then put back. */
async function countChecks(
  plane: ControlPlane,
  replica: ServerProcess,
): Promise<{ object: number; dependency: number }> {
  const count = (cause: string): Promise<number> => replica.metric(`keelguard_audit_checks_total{cause="${cause}"}`);
  const select = (target: string): Promise<unknown> =>
    plane.api.patch(`${overridesPath('team-0')}/override-0`, override('team-0', 'override-0', [target]));
  await settle(replica);
  const [object, dependency] = [await count('object'), await count('dependency')];
  await select(`orders-${ONE_IN}`);
  await secondsUntil(async () => `override-${ONE_IN}` in (await reportsIn(plane, 'team-0')));
  await sleep(SETTLE_SECONDS * 1000);
  const checks = { object: (await count('object')) - object, dependency: (await count('dependency')) - dependency };
  await select('orders-0');
  await settle(replica);
  return checks;
}

async function secondsUntil(holds: () => Promise<boolean>): Promise<number> {
  const start = performance.now();
  const seconds = (): number => (performance.now() - start) / 1000;
  while (!(await holds())) {
    if (seconds() > WAIT_LIMIT_SECONDS) throw new Error(`this did not come true in ${WAIT_LIMIT_SECONDS} s: ${holds}`);
    await sleep(10);
  }
  return seconds();
}
