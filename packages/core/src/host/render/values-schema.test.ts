import { gzipSync } from 'node:zlib';
import { scratchFolder } from '@keelguard/testkit/vitest';
import { describe, expect, it } from 'vitest';
import { tarOf } from '../archive.js';
import { hasRemoteSchema } from './values-schema.js';

const SIZE_FIELD = [124, 136];
const archiveWith = (reference) =>
  tarOf([
    { name: 'sub/', data: Buffer.of() },
    { name: 'sub/values.schema.json', data: Buffer.from(JSON.stringify({ $ref: reference })) },
  ]);
const remote = () => archiveWith('https://example.com/schema.json');

describe('a packed subchart', () => {
  it.each([
    ['a reference within its schema', archiveWith('#/definitions/a'), false],
    ['a reference to a URL', remote(), true],
    ['such a subchart of its own', tarOf([{ name: 'sub/charts/inner.tgz', data: gzipSync(remote()) }]), true],
    ['a URL after a folder whose size is blank', remote().fill(0, ...SIZE_FIELD), true],
  ])('with %s', (_, archive, expected) => {
    expect(hasRemoteSchema(scratchFolder({ 'charts/sub.tgz': gzipSync(archive) }))).toBe(expected);
  });
});
