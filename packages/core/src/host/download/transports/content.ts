// Whether the bytes that came are those that were asked for.
import { createHash } from 'node:crypto';
import { orNothing } from '../../../object/attempt.js';
import { readArchive } from '../../archive.js';
import { DownloadFailure } from './transport.js';

const DIGEST = /^(?:sha256:[\da-f]{64}|sha384:[\da-f]{96}|sha512:[\da-f]{128})$/;
const CHART_FILE = /^(?:\.\/)?[^/]+\/Chart\.yaml$/;

export function isDigest(text: string): boolean {
  return DIGEST.test(text);
}

/** @param like is a digest, whose algorithm is taken */
export function digestOf(bytes: Uint8Array, like = 'sha256:'): string {
  const [algorithm = ''] = like.split(':');
  return `${algorithm}:${createHash(algorithm).update(bytes).digest('hex')}`;
}

/** @throws DownloadFailure */
export function verifyDigest(bytes: Uint8Array, digest: string, what: string): void {
  const actual = digestOf(bytes, digest);
  if (actual !== digest) throw new DownloadFailure(`${what} should have the digest ${digest}, but has ${actual}`);
}

/** @throws DownloadFailure */
export function verifyChart(bytes: Uint8Array): void {
  if (!orNothing(() => readArchive(bytes))?.some(({ name }) => CHART_FILE.test(name)))
    throw new DownloadFailure('what the server sent is no archive of a chart');
}
