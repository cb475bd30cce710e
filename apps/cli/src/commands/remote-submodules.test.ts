import { describe, expect, it } from 'vitest';
import { addSubmodule, serveRepositories } from '../../test/remote.js';
import { FETCH, project } from '../../test/remote-renders.js';
import { configMap, PATH } from '../../test/renderers.js';

const GIT = 'https://bases.example';
const using = (url) => ({ 'app/kustomization.yaml': `resources: ["${url}"]` });
const holding = (name, more = '') => ({
  'base/kustomization.yaml': `resources: [a.yaml, ${more}]`,
  'base/a.yaml': configMap(name),
});

/** acme/outer has the submodule acme/middle, and that has acme/inner. Each has moved on since. */
async function serveNest(middleUrlOf = (_url, _folder) => '../middle') {
  const server = await serveRepositories({
    'acme/outer': {
      ...holding('outer', '../linked'),
      linked: { link: 'vendor/the middle/base' },
      'alone/kustomization.yaml': 'configMapGenerator: [{name: alone}]',
    },
    'acme/middle': holding('middle', '../inner/base'),
    'acme/inner': holding('inner'),
  });
  const [outer, middle, inner] = Object.values(server.repositories);
  addSubmodule(middle, 'inner', inner, '../inner');
  addSubmodule(outer, 'vendor/the middle', middle, middleUrlOf(server.url, middle.folder));
  for (const repository of [middle, inner]) repository.commit(holding('later'));
  return { ...server, inner };
}

describe.runIf(PATH)('the submodules of a remote base', () => {
  const ALL = { names: ['inner', 'middle', 'outer'], found: [] };

  it('give what Kustomize gives, and then the same report with no server', async () => {
    const { url, stop } = await serveNest((url) => `${url}/acme/middle`);
    const { check, renderExactly, run } = project(using(`${url}/acme/outer//base`));
    const first = await check('.', FETCH);

    expect(first).toMatchObject(ALL);
    expect(await renderExactly('app')).toEqual([await run('kustomize', 'build', 'app')]);
    stop();
    expect((await check('.')).stdout).toBe(first.stdout);
  });

  it('go through mirrors, to a server or to a clone', async () => {
    const { url, inner } = await serveNest();
    const mirrors = { [GIT]: url, [`${GIT}/acme/inner`]: inner.folder };

    expect(await project(using(`${GIT}/acme/outer//base`), mirrors).check('.', FETCH)).toMatchObject(ALL);
  });

  it('may hold the base itself', async () => {
    const { url } = await serveNest();
    const { check } = project(using(`${url}/acme/outer//vendor/the middle/base`));

    expect((await check('.', FETCH)).names).toEqual(['inner', 'middle']);
  });

  it.each([
    ['are turned off', () => '../middle', '?submodules=false', /whole clone/],
    ['are gone', () => '../gone', '', /acme\/gone/],
    ['name a local folder', (_, folder) => folder, '', /no HTTP, SSH or git URL/],
    ['name a file:// URL', (_, folder) => `file://${folder}`, '', /no HTTP, SSH or git URL/],
    ['lead off the server', () => '../../../middle', '', /no URL/],
  ])('that %s are a warning only where they are used', async (_, urlOf, query, cause) => {
    const { url } = await serveNest(urlOf);
    const checkAt = (folder) => project(using(`${url}/acme/outer//${folder}${query}`)).check('.', FETCH);

    expect((await checkAt('base')).findings).toMatchObject([
      { severity: 'warning', message: expect.stringMatching(cause) },
    ]);
    expect(await checkAt('alone')).toMatchObject({ found: [], summary: { objects: 1 } });
  });
});
