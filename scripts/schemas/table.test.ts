import { describe, expect, it } from 'vitest';
import { SCHEMA_DATA } from '../../packages/core/src/release/kinds.js';
import { minorOf } from '../../packages/core/src/release/version.js';
import { crd } from '../../packages/core/test/support.js';
import { describeCluster, programsForTests, scratchFolder, scratchProxy } from '../../packages/testkit/src/vitest.js';
import { readRelease } from './sources.js';
import { joinTable, splitTable } from './table.js';

describe('the table of schemas', () => {
  it('is the same after it is split into releases and joined again', () => {
    expect(joinTable(splitTable(SCHEMA_DATA))).toEqual(SCHEMA_DATA);
  });

  it('takes a release from a folder of documents', async () => {
    const definitions = {
      'io.k8s.api.core.v1.Note': {
        type: 'object',
        properties: { lines: { type: 'array', items: { type: 'string' } } },
        'x-kubernetes-group-version-kind': [{ group: '', version: 'v1', kind: 'Note' }],
      },
    };
    const folder = scratchFolder({
      'discovery/apis.json': '{"groups": []}',
      'discovery/api__v1.json':
        '{"resources": [{"name": "notes", "kind": "Note", "namespaced": true, "verbs": ["create"]}]}',
      'v3/api__v1.json': JSON.stringify({ components: { schemas: definitions } }),
    });

    expect(joinTable(new Map([[38, await readRelease('1.38', folder)]]))).toEqual({
      kinds: { 'v1 Note': [[38, 38, { type: 'core.v1.Note', plural: 'notes', namespaced: true }]] },
      types: { 'core.v1.Note': { lines: '[]string' } },
      atomic: [],
    });
  });
});

await describeCluster('the embedded schemas', (cluster) => {
  it('are those of a running server, without its CRDs', async () => {
    const { version } = await programsForTests();
    const { url } = await scratchProxy(cluster(), ({ headers }) => {
      headers.authorization = `Bearer ${cluster().api.token}`;
    });

    await cluster().api.create('/apis/apiextensions.k8s.io/v1/customresourcedefinitions', crd({ type: 'object' }));
    await cluster().kubectl(['wait', '--for=condition=Established', 'crd/widgets.example.com']);

    const { kinds, types } = await readRelease(version, url);

    const embedded = splitTable(SCHEMA_DATA).get(minorOf(version));
    expect({ kinds, types }).toEqual({ kinds: embedded.kinds, types: embedded.types });
    await expect(readRelease('1.99', url)).rejects.toThrow(`runs v${version}`);
  });
});
