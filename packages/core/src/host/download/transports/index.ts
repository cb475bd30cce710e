// Gives each remote to its transport, within the limits of time and size.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Remote } from '../../../delivery/remote.js';
import { orNothing } from '../../../object/attempt.js';
import { lookAt } from '../../disk.js';
import { withScratchFolder } from '../../scratch.js';
import { findChart } from './chart.js';
import { findFile } from './file.js';
import { findRepository } from './git.js';
import { tooLarge } from './http.js';
import { findArtifact } from './oci.js';
import { DownloadFailure, type Found, type Transfer } from './transport.js';

const MEASURE_MS = 250;

/**
 * Lends `work` what the remote stands for.
 * @throws DownloadFailure
 */
export function lookUp<Result>(
  remote: Remote,
  means: Omit<Transfer, 'folder' | 'signal'>,
  work: (found: Found) => Promise<Result>,
): Promise<Result> {
  const { limits } = means;
  return withScratchFolder('download', async (folder) => {
    const stop = new AbortController();
    const late = new DownloadFailure(`it did not finish within the limit of ${limits.seconds} s`);
    const timer = setTimeout(() => stop.abort(late), limits.seconds * 1000);
    // Git and Helm have no limit of their own on what they write.
    const gauge = setInterval(() => sizeOf(folder) > limits.bytes && stop.abort(tooLarge(limits)), MEASURE_MS);
    try {
      const found = await find(remote, { ...means, folder, signal: stop.signal });
      const fetch = async (): Promise<Uint8Array> => {
        const bytes = await found.fetch();
        if (bytes.length > limits.bytes) throw tooLarge(limits);
        return bytes;
      };
      return await work({ ...found, fetch });
    } finally {
      clearTimeout(timer);
      clearInterval(gauge);
    }
  });
}

function find(remote: Remote, transfer: Transfer): Promise<Found> {
  switch (remote.kind) {
    case 'file':
      return findFile(remote, transfer);
    case 'git':
      return findRepository(remote, transfer);
    case 'chart':
      return findChart(remote, transfer);
    case 'artifact':
      return findArtifact(remote, transfer);
  }
}

function sizeOf(folder: string): number {
  const names = orNothing(() => readdirSync(folder, { recursive: true, encoding: 'utf8' })) ?? [];
  return names.reduce((sum, name) => sum + Number(lookAt(join(folder, name))?.stats.size ?? 0), 0);
}
