// A file at an HTTP URL.
import { isWholeVersion, type RemoteFile } from '../../../delivery/remote.js';
import { httpUrlOf, request } from './http.js';
import { DownloadFailure, type Found, NotThere, type Transfer } from './transport.js';

const COMMIT = /^[\da-f]{40}$/;

/** @throws DownloadFailure */
export async function findFile({ url }: RemoteFile, transfer: Transfer): Promise<Found> {
  const names = httpUrlOf(url).pathname.split('/');
  const isOfBranch = names.some((name) => ['heads', 'main', 'master', 'latest'].includes(name));
  const isPinned = !isOfBranch && names.some((name) => isWholeVersion(name) || COMMIT.test(name));
  return { version: '', isPinned, fetch: () => fetchFile(url, transfer) };
}

async function fetchFile(url: string, transfer: Transfer): Promise<Uint8Array> {
  const { status, statusLine, body } = await request(url, transfer);
  if (status === 200) return body;
  const message = `the server answered ${statusLine}`;
  // GitHub and GitLab say so of a private file too.
  throw status === 404 || status === 410 ? new NotThere(message, { isCertain: false }) : new DownloadFailure(message);
}
