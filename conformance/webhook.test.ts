import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { describeCluster, scratchFolder } from '../packages/testkit/src/vitest.js';
import { Installation } from '../packages/testkit/src/webhook/index.js';
import { checkPaths, data, readJson } from './support.js';

const list = (items) => JSON.stringify({ apiVersion: 'v1', kind: 'List', items });
const identityOf = ({ kind, metadata }) => `${kind}/${metadata.namespace}/${metadata.name}`;

await describeCluster("the webhook, with Fleet's and Gardener's real CRDs", (cluster) => {
  it('gives kubectl the verdict of check on every case, with the same rules and fields', async () => {
    const { kubectl, api } = cluster();
    const succeed = async (args, input) => {
      const { status, stderr } = await kubectl(args, input);
      expect(status, stderr).toBe(0);
    };
    await succeed(['create', '-f', data('upstream/crds')]);
    await succeed(['wait', '--for=condition=Established', 'crd', '--all']);
    const cases = ['fleet', 'gardener'].flatMap((family) => readJson(`upstream/cases/${family}.json`));
    const namespaces = cases.flatMap(({ object, existing = [] }) =>
      [object, ...existing].flatMap(({ metadata }) => metadata.namespace ?? []),
    );
    for (const name of new Set(namespaces)) await api.request('POST', '/api/v1/namespaces', { metadata: { name } });
    const installation = await Installation.create(cluster());
    onTestFinished(() => installation.remove());
    const replica = await installation.start();

    // What exists may break the rules, so the webhook is told to let it in.
    let reloads = 0;
    const withConfig = async (config) => {
      await installation.editConfig(config);
      return replica.logged(/config was reloaded/, ++reloads);
    };
    const verdicts = { check: [], kubectl: [] };
    for (const { id, object, existing = [] } of cases) {
      const folder = scratchFolder({ 'object.json': JSON.stringify(object), 'existing.json': list(existing) });
      const [file, existingFile] = ['object.json', 'existing.json'].map((name) => join(folder, name));
      if (existing.length > 0 && (await kubectl(['create', '-f', existingFile])).status !== 0) {
        await withConfig('rules: { fleet/*: warning }');
        await succeed(['apply', '--server-side', '--force-conflicts', '-f', existingFile]);
        await withConfig('kind: Config');
      }
      const isUpdate = existing.map(identityOf).includes(identityOf(object));
      const { status, stderr } = await kubectl([isUpdate ? 'replace' : 'create', '-f', file]);
      const [checked] = checkPaths(file, '--existing', existingFile, '--crds', data('upstream/crds')).objects;
      const findings = checked.findings.filter(({ severity }) => severity === 'error');

      // The API server's own refusal comes first, and the webhook is then not asked.
      const isServers = findings.some(({ rule }) => rule.startsWith('kubernetes/'));
      const faults = isServers ? [] : findings.map(({ rule, field }) => `[${rule}] ${field}`).sort();
      verdicts.check.push({ id, isRefused: findings.length > 0, faults });
      verdicts.kubectl.push({
        id,
        isRefused: status !== 0,
        faults: (stderr.match(/\[\w+\/[\w-]+\] [^:]+/g) ?? []).sort(),
      });
      await succeed(['delete', '--ignore-not-found', '--wait=false', '-f', '-'], list([object, ...existing]));
    }

    expect(verdicts.kubectl).toEqual(verdicts.check);
    expect(verdicts.kubectl.map(({ isRefused }) => !isRefused)).toEqual(cases.map(({ valid }) => valid));
  });
});
