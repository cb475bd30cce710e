// From a file or a stream to its text, within the limit on size.
import { closeSync, fstatSync, openSync, readFileSync, readSync } from 'node:fs';
import { limit, unreadableFile } from '../manifest/input-rules.js';
import { LIMITS } from '../manifest/limits.js';
import { Source } from '../manifest/source.js';
import { invalid, type RuleFinding, under } from '../object/finding.js';
import { MIB } from '../object/sizes.js';
import { UserError } from '../object/user-error.js';
import { describeSystemError } from './system-error.js';

const CHUNK_BYTES = 64 * 1024;

export interface ReadResult {
  source: Source;
  problem?: RuleFinding;
}

export function readSource(location: string, file: string): ReadResult {
  let descriptor: number | undefined;
  try {
    descriptor = openSync(location, 'r');
    const stats = fstatSync(descriptor);
    if (stats.size > LIMITS.fileBytes) return tooLarge(file);
    const bytes = stats.isFile() ? readFileSync(descriptor) : readPipe(descriptor);
    return bytes ? { source: new Source(file, bytes) } : tooLarge(file);
  } catch (error) {
    return unopened(file, error);
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}

export async function readStream(stream: AsyncIterable<Uint8Array | string>, file: string): Promise<ReadResult> {
  const chunks: Uint8Array[] = [];
  let length = 0;
  try {
    for await (const chunk of stream) {
      chunks.push(typeof chunk === 'string' ? Buffer.from(chunk) : chunk);
      length += chunk.length;
      if (length > LIMITS.fileBytes) return tooLarge(file);
    }
  } catch (error) {
    return unopened(file, error);
  }
  return { source: new Source(file, Buffer.concat(chunks)) };
}

export function unopened(file: string, error: unknown): ReadResult {
  const reason = error instanceof UserError ? error.message : describeSystemError(error);
  return {
    source: new Source(file, ''),
    problem: under(unreadableFile, invalid([], `it cannot be read: ${reason}`)),
  };
}

function tooLarge(file: string): ReadResult {
  return {
    source: new Source(file, ''),
    problem: under(limit, invalid([], `it is larger than the limit of ${LIMITS.fileBytes / MIB} MiB`)),
  };
}

/** Reads a pipe, such as a shell's `<(helm template .)`, which has no size to go by. Undefined past the limit. */
function readPipe(descriptor: number): Uint8Array | undefined {
  const chunks: Uint8Array[] = [];
  const buffer = Buffer.allocUnsafe(CHUNK_BYTES);
  for (let length = 0; length <= LIMITS.fileBytes; ) {
    const count = readSync(descriptor, buffer);
    if (count === 0) return Buffer.concat(chunks);
    chunks.push(Buffer.from(buffer.subarray(0, count)));
    length += count;
  }
  return undefined;
}
