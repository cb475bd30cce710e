import { join } from 'node:path';
import { runKubectl } from '@keelguard/testkit';
import { programsForTests, scratchFolder } from '@keelguard/testkit/vitest';
import { describe, expect, it } from 'vitest';
import { configMap, configMapText, objectsSeen, refuses } from '../../test/support.js';
import { DIALECT } from '../../test/yaml-dialect.js';

const programs = await programsForTests();

/** Undefined if kubectl refuses the file. */
async function readWithKubectl(content, output) {
  const folder = scratchFolder({ 'input.yaml': content });
  const args = ['label', '--local', '-f', join(folder, 'input.yaml'), 'a=b', '-o', output];
  const { status, stdout } = await runKubectl(programs.kubectl, folder, args);
  return status === 0 ? stdout : undefined;
}

const json = (name) => JSON.stringify(configMap(name));
const list = (kind, items) => JSON.stringify({ apiVersion: 'v1', kind, items });
const utf16 = (text) => Buffer.from(`\uFEFF${text}`, 'utf16le');

// An older kubectl never tries YAML on a file that starts like JSON.
const fallsBackToYaml = Number(programs?.version.split('.')[1]) >= 34;
const STARTING_LIKE_JSON = [
  ['a flow map', '{apiVersion: v1, kind: ConfigMap, metadata: {name: a},}'],
  ['JSON files joined with their marks', `\uFEFF${json('a')}\n\uFEFF${json('b')}`],
  ['YAML after JSON', `${json('a')}\t\n---\n${configMapText('b')}`],
];

describe('beside the real kubectl', { skip: !programs }, () => {
  it.each(DIALECT)('has the same value for %s', async (_, text, value) => {
    const printed = await readWithKubectl(configMapText('a', text), 'json');

    expect(printed && JSON.parse(printed).v).toEqual(value);
  });

  it.each([
    ['a stream', `---\n${configMapText('a')}--- # next\n${configMapText('b')}---\n`],
    ['CRLF', `${configMapText('a')}---\n${configMapText('b')}`.replaceAll('\n', '\r\n')],
    ['UTF-16', utf16(`${configMapText('a')}---\n${configMapText('b')}`)],
    ['big-endian UTF-16', utf16(json('a')).swap16()],
    ['a mark before a later document', `\uFEFF${configMapText('a')}---\n\uFEFF${configMapText('b')}`],
    ['concatenated JSON', `${json('a')}${json('b')}\n${json('c')}`],
    ['JSON in a stream', `---\n${json('a')}\n---\n${json('b')}`],
    ['an indented document', configMapText('a').replace(/^/gm, '    ')],
    ['text after an end marker', `${configMapText('a')}...\n${configMapText('b')}`],
    ['a tab after an end marker', `${configMapText('a')}...\n\t\n`],
    ['an end marker with no document', `...\n${configMapText('a')}`],
    ['an indented separator', ` ---\n${configMapText('a')}`],
    ['a first separator glued to its comment', `---# c\n${configMapText('a')}`],
    ['separators in a row', `---\n---\n---\n${configMapText('a')}---\n---\n${configMapText('b')}`],
    ['a tab after the first separator', `---\t\n${configMapText('a')}`],
    ['a mark before a later separator', `${configMapText('a')}\uFEFF---\n${configMapText('b')}`],
    ['a stray bracket before a document', `${configMapText('a')}---\n}\n${configMapText('b')}`],
    ['JSON with commas between', `${json('a')},\n${json('b')}`],
    ['JSON with a bracket too many', `${json('a')}}\n\n\n\n`],
    ['JSON with a null between', `${json('a')}\nnull\n${json('b')}`],
    ['a List', list('List', [configMap('a'), configMap('b')])],
    ['a typed list whose items have no kind', list('ConfigMapList', [{ metadata: { name: 'a' } }])],
    ['a List in a List', list('List', [JSON.parse(list('List', [configMap('a')]))])],
    ['a JSON array', `[${json('a')}]`],
    ['a directive', `%YAML 1.1\n---\n${configMapText('a')}`],
    ['text on a separator line', `${configMapText('a')}--- text\n${configMapText('b')}`],
    ...(fallsBackToYaml ? STARTING_LIKE_JSON : []),
    ['no kind', 'apiVersion: v1\nmetadata: {name: a}'],
  ])('finds the same objects in %s', async (_, content) => {
    const names = refuses(content)
      ? undefined
      : objectsSeen(content)
          .map(({ metadata }) => `configmap/${metadata.name}\n`)
          .join('');

    expect(names).toBe(await readWithKubectl(content, 'name'));
  });
});
