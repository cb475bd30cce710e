import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { builtProgram, ServerProcess } from '@keelguard/testkit/controller';
import { scratchFolder } from '@keelguard/testkit/vitest';
import { describe, expect, it } from 'vitest';
import { saying } from '../test/support.js';

describe("the controller's flags", () => {
  it.each([
    [['--allow-git-protocols', 'http,ext'], '--allow-git-protocols: "ext" is none of'],
    [['--git-time-limit', '0s'], '--git-time-limit'],
    [['--git-size-limit', '100'], '--git-size-limit: "100" is not a size'],
    [[], 'kubeconfig'],
  ])('refuse %j', async (args, message) => {
    const { ended } = new ServerProcess('keelguard-controller', args, {
      cwd: scratchFolder(),
      env: { HOME: scratchFolder() },
    });

    expect(await ended).toEqual({ status: 2, stderr: saying(message) });
  });

  it('are all in the docs', () => {
    const help = execFileSync(process.execPath, [builtProgram('keelguard-controller'), '--help'], { encoding: 'utf8' });
    const pages = ['servers', 'controller']
      .map((name) => readFileSync(new URL(`../../../docs/${name}.md`, import.meta.url), 'utf8'))
      .join();

    expect(help.match(/--(?!help|version)[a-z-]+(?= )/g).filter((flag) => !pages.includes(flag))).toEqual([]);
  });
});
