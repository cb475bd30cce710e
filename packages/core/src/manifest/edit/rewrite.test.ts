import { describe, expect, it } from 'vitest';
import { label, objectsIn, written } from '../../../test/labelling.js';
import { LEGACY_KEY } from '../../labels/instance/mark.js';
import { Source } from '../source.js';
import { splitDocuments } from '../split.js';
import { editSource } from './edit-source.js';

const HEAD = 'apiVersion: v1\nkind: Pod\n';
const JSON_HEAD = '"apiVersion": "v1", "kind": "Pod"';
const tracking = { method: 'label', key: 'k' };
const set = (text, app = 'shop') => written(text, { set: { ...tracking, app } }).toString();
const remove = (text) => written(text, { remove: tracking }).toString();

describe('setting and removing a mark in text', () => {
  // biome-ignore format: one case a line
  it.each([
    ['a block map', 'metadata:\n  labels:\n    a: b # c\n\n  name: x\n', 'metadata:\n  labels:\n    a: b # c\n    k: shop\n\n  name: x\n'],
    ['no metadata', '', 'metadata:\n  labels:\n    k: shop\n'],
    ['a step of four', 'metadata:\n    name: x\n', 'metadata:\n    name: x\n    labels:\n        k: shop\n'],
    ['no last line end', 'metadata:\n  name: x', 'metadata:\n  name: x\n  labels:\n    k: shop'],
    ['mixed line ends', 'metadata:\n  name: x\r\na: b\n', 'metadata:\n  name: x\r\n  labels:\r\n    k: shop\r\na: b\n'],
    ['a comment inside the last member', 'metadata:\n  a:\n    b: c\n    # d\n# e\n', 'metadata:\n  a:\n    b: c\n    # d\n  labels:\n    k: shop\n# e\n'],
    ['a block scalar last', 'metadata:\n  a: |\n    # b\n\nc: d\n', 'metadata:\n  a: |\n    # b\n  labels:\n    k: shop\n\nc: d\n'],
    ['a block scalar that keeps blank lines', 'metadata:\n  a: |+\n    b\n\nc: d\n', 'metadata:\n  a: |+\n    b\n\n  labels:\n    k: shop\nc: d\n'],
    ['quoted and explicit keys', '"metadata":\n  ? labels\n  : a: b\n', '"metadata":\n  ? labels\n  : a: b\n    k: shop\n'],
    ['a key given twice', 'metadata:\n  labels: {a: b}\n  labels: {c: d}\n', 'metadata:\n  labels: {a: b}\n  labels: {c: d, k: shop}\n'],
    ['a flow map', 'metadata: { name: x } # c\n', 'metadata: { name: x, labels: {k: shop} } # c\n'],
    ['a flow map with a comment', 'metadata:\n  labels: {\n    a: b # c\n  }\n', 'metadata:\n  labels: {\n    a: b, # c\n    k: shop\n  }\n'],
    ['a flow map with a last comma', 'metadata:\n  labels: {\n    a: b,\n  }\n', 'metadata:\n  labels: {\n    a: b,\n    k: shop,\n  }\n'],
    ['an end marker', 'metadata:\n  name: x\n...\n', 'metadata:\n  name: x\n  labels:\n    k: shop\n...\n'],
  ])('goes there and back with %s', (_, before, after) => {
    expect(set(HEAD + before)).toBe(HEAD + after);
    expect(remove(HEAD + after)).toBe(HEAD + before);
  });

  // biome-ignore format: one case a line
  it.each([
    ['minified', '{"apiVersion":"v1","kind":"Pod","metadata":{"a":"\\/"}}', '{"apiVersion":"v1","kind":"Pod","metadata":{"a":"\\/","labels":{"k":"shop"}}}'],
    ['on one line', `{${JSON_HEAD}}`, `{${JSON_HEAD}, "metadata": {"labels": {"k": "shop"}}}`],
    ['with tabs', `{\n\t${JSON_HEAD},\n\t"metadata": {\n\t\t"a": 1\n\t}\n}\n`, `{\n\t${JSON_HEAD},\n\t"metadata": {\n\t\t"a": 1,\n\t\t"labels": {\n\t\t\t"k": "shop"\n\t\t}\n\t}\n}\n`],
    ['in a YAML stream', `---\n{${JSON_HEAD}, "metadata": {"labels": {"a": "b"}}}\n`, `---\n{${JSON_HEAD}, "metadata": {"labels": {"a": "b", "k": "shop"}}}\n`],
  ])('goes there and back with JSON %s', (_, before, after) => {
    expect(set(before)).toBe(after);
    expect(remove(after)).toBe(before);
  });

  it.each(['', ' ~', ' null', ' {}', ' !!null', '\n    {}'])('fills in labels:%j', (empty) => {
    expect(set(`${HEAD}metadata:\n  labels:${empty}\n  name: x\n`)).toBe(
      `${HEAD}metadata:\n  labels:\n    k: shop\n  name: x\n`,
    );
  });

  it.each([
    ['old # c', 'shop # c'],
    ['"old"', '"shop"'],
    ["'old'", "'shop'"],
    ['# c', 'shop # c'],
    ['>- # c\n      old', 'shop # c'],
    ['old\n      er', 'shop'],
    ['\n      !!str 5', '\n      shop'],
  ])('overwrites the value %j', (before, after) => {
    const text = (value) => `${HEAD}metadata:\n  labels:\n    k: ${value}\n    a: b\n`;

    expect(set(text(before))).toBe(text(after));
  });

  it.each(['true', '1', 'y', '0x1', '1e3', 'null', 'Off', '2027-01-15'])('quotes the name %s', (app) => {
    expect(set(HEAD, app)).toBe(`${HEAD}metadata:\n  labels:\n    k: "${app}"\n`);
  });

  // biome-ignore format: one case a line
  it.each([
    ['every occurrence of the key', 'metadata:\n  labels:\n    k: a\n    b: c\n    k: d\n', 'metadata:\n  labels:\n    b: c\n'],
    ['no comment', 'metadata:\n  name: x\n  labels: # a\n    # b\n    k: "#" # c\n', 'metadata:\n  name: x\n  # a\n    # b\n  # c\n'],
    ['a first member between braces', 'metadata: {labels: {k: a, b: c}}\n', 'metadata: {labels: {b: c}}\n'],
    ['what a block scalar would take in between two', 'metadata:\n  labels:\n    a: |+\n      b\n    k: c\n\n    k: d\n', 'metadata:\n  labels:\n    a: |+\n      b\n'],
    ['what a block scalar would take in', 'metadata:\n  a: |+\n    b\n  labels: {k: a}\n\n     # c\n', 'metadata:\n  a: |+\n    b\n  # c\n'],
  ])('removes %s', (_, before, after) => {
    expect(remove(HEAD + before)).toBe(HEAD + after);
  });
});

describe('anchors, aliases and merges', () => {
  // biome-ignore format: one case a line
  it.each([
    ['the map is an alias', 'a: &l {b: c}\nmetadata:\n  labels: *l # d\n', 'a: &l {b: c}\nmetadata:\n  labels: # d\n    <<: *l\n    k: shop\n'],
    ['the map has an alias', 'metadata:\n  labels: &l\n    b: c\na: *l\n', 'metadata:\n  labels: &l\n    b: c\n    k: shop\na:\n  b: c\n'],
    ['the map has several aliases', 'metadata:\n  labels: &l\n    b: c\na: *l\nd: *l\n', 'metadata:\n  labels:\n    b: c\n    k: shop\na: &l\n  b: c\nd: *l\n'],
    ['its parent has an alias', 'metadata: &m\n  name: x\na: [*m]\n', 'metadata: &m\n  name: x\n  labels:\n    k: shop\na: [{name: x}]\n'],
    ['its parent is an alias', 'a: &m {name: x}\nmetadata: *m\n', 'a: &m {name: x}\nmetadata:\n  <<: *m\n  labels:\n    k: shop\n'],
    ['the value has an alias', 'metadata:\n  labels: {k: &v old}\na: *v\n*v : b\n', 'metadata:\n  labels: {k: shop}\na: &v old\n*v : b\n'],
    ['the value is an alias', 'a: &v old\nmetadata:\n  labels: {k: *v}\n', 'a: &v old\nmetadata:\n  labels: {k: shop}\n'],
    ['a merge overwrites the key above it', 'a: &l {k: b}\nmetadata:\n  labels:\n    k: c\n    <<: *l\n', 'a: &l {k: b}\nmetadata:\n  labels:\n    <<: *l\n    k: shop\n'],
    ['a merge overwrites the map above it', 'a: &m {labels: {b: c}}\nmetadata: {labels: {d: e}, <<: *m}\n', 'a: &m {labels: {b: c}}\nmetadata: {labels: {d: e}, <<: *m, labels: {b: c, k: shop}}\n'],
    ['the map is merged elsewhere', 'metadata:\n  labels: &l {b: c}\na: {<<: *l, d: e}\n', 'metadata:\n  labels: &l {b: c, k: shop}\na: {<<: {b: c}, d: e}\n'],
    ['an anchor is named again', 'metadata:\n  labels: &l {b: c}\na: &l [d]\ne: *l\n', 'metadata:\n  labels: &l {b: c, k: shop}\na: &l [d]\ne: *l\n'],
  ])('sets the mark where %s', (_, before, after) => {
    expect(set(HEAD + before)).toBe(HEAD + after);
  });

  // biome-ignore format: one case a line
  it.each([
    ['the map is an alias', 'a: &l {b: c, k: d}\nmetadata:\n  labels: *l\n', 'a: &l {b: c, k: d}\nmetadata:\n  labels:\n    b: c\n'],
    ['a merge brings it in', 'a: &l {b: c, k: d}\nmetadata:\n  labels: {<<: *l}\n', 'a: &l {b: c, k: d}\nmetadata:\n  labels: {<<: {b: c}}\n'],
    ['an anchor goes with it', 'metadata:\n  name: x\n  labels: &l {k: d}\na: *l\nb: *l\n', 'metadata:\n  name: x\na: &l\n  k: d\nb: *l\n'],
  ])('removes the mark where %s', (_, before, after) => {
    expect(remove(HEAD + before)).toBe(HEAD + after);
  });

  it('keeps an alias that wants the mark too, and not the selector that does not', () => {
    const text = (labels, selector) =>
      `apiVersion: apps/v1\nkind: Deployment\nmetadata:\n  labels: &l\n    a: b\n${labels}spec:\n  selector:\n    matchLabels:${selector}\n  template:\n    metadata:\n      labels: *l\n`;

    expect(written(text('', ' *l'), { set: { app: 'shop', method: 'label', key: LEGACY_KEY } }).toString()).toBe(
      text(`    ${LEGACY_KEY}: shop\n`, '\n      a: b'),
    );
  });
});

describe('the bytes of a file', () => {
  const text = (labels) => `# é😀\n${HEAD}metadata:\n  name: x\n${labels}# \uFFFD\n`;
  const bad = Buffer.from([0x23, 0xe9, 0x20, 0xf0, 0x9f, 0x98, 0xff, 0xef, 0xbf, 0xbd, 0xe2, 0x82, 0x0a]);

  it.each([
    ['a byte order mark', (content) => Buffer.from(`\uFEFF${content}`)],
    ['UTF-16', (content) => Buffer.from(`\uFEFF${content}`, 'utf16le')],
    ['big-endian UTF-16 with half a pair', (content) => Buffer.from(`\uFEFF# \uD800\n${content}`, 'utf16le').swap16()],
    ['bytes that are not UTF-8', (content) => Buffer.concat([bad, Buffer.from(content), bad])],
  ])('keep %s', (_, encode) => {
    expect(written(encode(text('')), { set: { ...tracking, app: 'shop' } })).toEqual(
      encode(text('  labels:\n    k: shop\n')),
    );
  });
});

describe('reading the result again', () => {
  it('refuses text that does not have the planned value', () => {
    const source = new Source('a.yaml', `${HEAD}a: b\n`);
    const [document] = splitDocuments(source);
    const objects = [{ path: [], edits: [{ path: ['c'], value: 'd' }] }];

    expect(editSource(source, [{ document, value: objectsIn(HEAD)[0], objects }])).toEqual({ failed: document });
  });

  it('reports such a document with its place, and writes nothing', () => {
    // Once the mark is gone, the tab follows a quoted value, where it may not stand.
    const text = `${HEAD}---\n${HEAD}metadata:\n  labels:\n    a: "b"\n    k: c\n      \t\n  name: x\n`;

    expect(label([text], { remove: tracking }, 'files')).toMatchObject({
      errors: [expect.stringMatching(/^a.yaml:4:1: this document cannot be edited/)],
      rewrites: [],
    });
  });
});
