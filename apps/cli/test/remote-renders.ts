import { execFile } from 'node:child_process';
import { readdirSync, realpathSync } from 'node:fs';
import { promisify } from 'node:util';
import { Downloads } from '@keelguard/core/host/download/downloads';
import { findFiles } from '@keelguard/core/host/find-files';
import { InputLayout } from '@keelguard/core/host/render/layout';
import { Renderer } from '@keelguard/core/host/render/renderer';
import { expect } from 'vitest';
import { checkRepository, repository } from './gitops.js';
import { remoteEnvironment } from './remote.js';

export const FETCH = '--allow-remote';
export const configWith = (mirrors) => ({ 'keelguard.yaml': JSON.stringify({ schemas: [], mirrors }) });

/** A repository with a cache of its own. `check` also sees that nothing is written into it, and no path of a copy told. */
export function project(files, mirrors = {}, path?) {
  const cwd = realpathSync.native(repository({ ...configWith(mirrors), ...files }));
  const env = remoteEnvironment(path);
  const listing = () => readdirSync(cwd, { recursive: true }).sort();
  return {
    cwd,
    env,
    async check(...args) {
      const before = listing();
      const result = await checkRepository({}, args, { cwd, env });
      expect(listing()).toEqual(before);
      expect(result.stdout + result.stderr).not.toMatch(/scratch|download-\w{6}\b(?<!failed)|stage-|\.keelguard-/);
      expect(result.stdout + result.stderr).not.toContain(env.HOME);
      const names = result.objects.flatMap(({ name }) => name || []).sort();
      return { ...result, names, messages: result.findings.map(({ message }) => message).join('\n') };
    },
    /** The texts that a sync would apply. */
    async renderExactly(folder) {
      const context = { cwd, root: cwd, env, mirrors: new Map(Object.entries(mirrors)) };
      const downloads = new Downloads({ ...context, allowRemote: true, refusesStale: true });
      const renderer = new Renderer({}, { ...context, downloads });
      const { roots } = new InputLayout(await findFiles([folder], { ...context, inCharts: 'rest' }), context);
      const [{ files }] = await renderer.render(renderer.requestsFor(roots), { kubernetesVersion: '1.34' });
      return files.map(({ source, problem }) => problem?.message ?? source.text);
    },
    /** Not blocking, since the servers are in this process. */
    run: async (program, ...args) => (await promisify(execFile)(program, args, { cwd, env })).stdout,
  };
}

/** Its memory is on line 10. */
export const pod = (name, memory = '64Mi') => `apiVersion: v1
kind: Pod
metadata: { name: "${name}", namespace: default }
spec:
  containers:
    - name: main
      image: shop:1
      resources:
        limits:
          memory: ${memory}
`;
