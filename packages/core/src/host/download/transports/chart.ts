// A chart, from whichever kind of server its URL or its mirror's leads to.
import type { RemoteChart } from '../../../delivery/remote.js';
import { findIndexedChart } from './helm-repository.js';
import { findOciChart, isOciUrl } from './oci.js';
import { isRegistry } from './registry-session.js';
import type { Found, Transfer } from './transport.js';

/** @throws DownloadFailure */
export async function findChart(remote: RemoteChart, transfer: Transfer): Promise<Found> {
  if (isOciUrl(remote.url)) return findOciChart(remote, transfer);
  try {
    return await findIndexedChart(remote, transfer);
  } catch (error) {
    // An http:// URL is how a mirror tells that its registry has no TLS.
    const isOfRegistry = isOciUrl(transfer.namedUrl) && (await isRegistry(remote.url, transfer).catch(() => false));
    if (isOfRegistry) return findOciChart(remote, transfer);
    throw error;
  }
}
