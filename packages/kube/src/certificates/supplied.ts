// A certificate in files that someone else renews.
import { readFileSync } from 'node:fs';
import { UserError } from '@keelguard/core/for-kube';
import { describeSystemError } from '@keelguard/core/host';
import { Chore } from '../service/chore.js';
import type { Service } from '../service/service.js';
import { type Certificate, hasExpired, isFor, readCertificate } from './certificate.js';

const POLL_MS = 1000;

export interface CertificateFiles {
  cert: string;
  key: string;
}

/**
 * Files that turn bad later, as they are between the two writes of a renewal, leave the last good certificate.
 * @throws UserError if they are bad at the start
 */
export function followSuppliedCertificate(
  service: Service,
  { files, host }: { files: CertificateFiles; host: string | undefined },
  offer: (certificate: Certificate) => void,
): void {
  let last: Certificate | undefined;
  function look(): number {
    const [cert, key] = [read(files.cert), read(files.key)];
    if (cert === last?.cert && key === last.key) return POLL_MS;
    try {
      const certificate = readCertificate(cert, key);
      const [leaf] = certificate.chain;
      if (hasExpired(leaf)) throw new UserError(`it expired on ${leaf.validTo}`);
      if (last && Date.parse(leaf.validFrom) > Date.now())
        throw new UserError(`it is not valid until ${leaf.validFrom}`);
      last = certificate;
    } catch (error) {
      throw error instanceof UserError ? new UserError(`${files.cert}: ${error.message}`) : error;
    }
    if (host && !isFor(last, host))
      service.log.warn(`${files.cert} is not for ${host}, so the API server will not trust it`);
    offer(last);
    return POLL_MS;
  }
  look();
  new Chore(service, 'reload the certificate', look);
}

function read(file: string): string {
  try {
    return readFileSync(file, 'utf8');
  } catch (error) {
    throw new UserError(`${file}: it cannot be read: ${describeSystemError(error)}`);
  }
}
