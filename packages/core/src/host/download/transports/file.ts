// A file at an HTTP URL.
import { isWholeVersion, type RemoteFile } from '../../../delivery/remote.js';
import { httpUrlOf, request } from './http.js';
import { DownloadFailure, type Found, NotThere, type Transfer } from './transport.js';

const COMMIT = /^[\da-f]{40}$/;
const WEB_PAGE = /^\s*<(?:!doctype html|html)\b/i;
const NAMES_WEB_PAGE = /^[^?#]*\.x?html?(?:$|[?#.])/i;

/** @throws DownloadFailure */
export async function findFile({ url }: RemoteFile, transfer: Transfer): Promise<Found> {
  const names = httpUrlOf(url).pathname.split('/');
  const isOfBranch = names.some((name) => ['heads', 'main', 'master', 'latest'].includes(name));
  const isPinned = !isOfBranch && names.some((name) => isWholeVersion(name) || COMMIT.test(name));
  return { version: '', isPinned, fetch: () => fetchFile(url, transfer) };
}

async function fetchFile(url: string, transfer: Transfer): Promise<Uint8Array> {
  const { status, statusLine, body } = await request(url, transfer);
  // A page to sign in on would otherwise stay in the cache as a pinned file.
  if (status === 200 && !NAMES_WEB_PAGE.test(url) && WEB_PAGE.test(body.toString('utf8', 0, 1024)))
    throw new DownloadFailure('the server sent a web page, and not the file itself');
  if (status === 200) return body;
  const message = `the server answered ${statusLine}`;
  // GitHub and GitLab say so of a private file too.
  throw status === 404 || status === 410 ? new NotThere(message, { isCertain: false }) : new DownloadFailure(message);
}
