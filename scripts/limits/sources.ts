// The limits of a SyncSource's repository, on a real control plane and a git server on loopback.
import { randomBytes } from 'node:crypto';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { ControllerInstallation, createDeployer } from '../../packages/testkit/src/controller/index.js';
import { type ControlPlane, Repository, startGitServer, writeTemporaryTree } from '../../packages/testkit/src/index.js';
import { CAP_SECONDS } from './capped.js';
import { MIB, times, widgetText } from './inputs.js';
import { describeUsage, row } from './rows.js';

const SOURCES = '/apis/keelguard.dev/v1alpha1/namespaces/default/syncsources';
const POLL_MS = 100;
const MAX_MEGABYTES = 200;

interface Excess {
  name: string;
  fill(repository: Repository): void;
  says: RegExp;
}

const EXCESSES: Excess[] = [
  {
    name: 'a repository of 120 MiB',
    fill(repository) {
      // Or most of the time is that of the server, as it tries to pack what is random.
      for (const setting of ['core.compression', 'pack.window']) repository.git(['config', setting, '0']);
      repository.commit(Object.fromEntries(times(12, (index) => [`${index}.bin`, randomBytes(10 * MIB)])));
    },
    says: /larger than the limit of 100 MiB/,
  },
  { name: 'a few trees that stand for 10^9 files', fill: multiplyTrees, says: /larger than the limit of 100 MiB/ },
  {
    name: 'a manifest too large for a sync',
    fill: (repository) => repository.commit({ 'a.yaml': widgetText('\n- a: {}'.repeat(10_000_000)) }),
    says: /limit of/,
  },
];

export async function trySources(plane: ControlPlane): Promise<boolean> {
  const root = writeTemporaryTree();
  const server = await startGitServer(root);
  const installation = await ControllerInstallation.create(plane, '', ['--allow-git-protocols', 'http']);
  try {
    const controller = await installation.lead();
    const verbs = ['get', 'list', 'create', 'update', 'patch', 'delete'];
    await createDeployer(plane, 'default', [{ verbs, resources: ['configmaps', 'leases'] }]);
    const results: boolean[] = [];
    for (const [index, { name, fill, says }] of EXCESSES.entries()) {
      const source = `source-${index}`;
      fill(new Repository(join(root, source)));
      const start = performance.now();
      const message = await refusalOf(plane, source, `${server.url}/${source}`);
      const usage = { seconds: (performance.now() - start) / 1000, megabytes: await controller.peakMegabytes() };
      const text = says.test(message) ? describeUsage(usage) : `it did not say ${says}, but: ${message}`;
      results.push(row(`SyncSource: ${name}`, text, says.test(message) && usage.megabytes <= MAX_MEGABYTES));
    }
    return results.every(Boolean);
  } finally {
    await installation.remove();
    server.stop();
    rmSync(root, { recursive: true });
  }
}

async function refusalOf({ api }: ControlPlane, name: string, url: string): Promise<string> {
  await api.create(SOURCES, {
    apiVersion: 'keelguard.dev/v1alpha1',
    kind: 'SyncSource',
    metadata: { name },
    spec: { git: { url, ref: 'main' }, serviceAccountName: 'deployer', interval: '1h' },
  });
  type Source = { status?: { conditions?: { status: string; message: string }[] } };
  try {
    for (const deadline = Date.now() + CAP_SECONDS * 1000; Date.now() < deadline; await sleep(POLL_MS)) {
      const { status } = await api.get<Source>(`${SOURCES}/${name}`);
      const refusal = status?.conditions?.find((condition) => condition.status === 'False');
      if (refusal) return refusal.message;
    }
    return 'nothing in time';
  } finally {
    // Or its retries would run beside the next trial.
    await api.patch(`${SOURCES}/${name}`, { spec: { suspend: true } });
  }
}

function multiplyTrees(repository: Repository): void {
  let entry = `100644 blob ${repository.git(['hash-object', '-w', '--stdin'], '')}`;
  let tree = '';
  for (let level = 0; level < 9; level++) {
    tree = repository.git(['mktree'], times(10, (index) => `${entry}\t${index}\n`).join(''));
    entry = `040000 tree ${tree}`;
  }
  repository.git(['update-ref', 'refs/heads/main', repository.git(['commit-tree', '-m', 'Multiply', tree])]);
}
