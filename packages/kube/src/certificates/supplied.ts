// A certificate in files that someone else renews.
import { readFileSync } from 'node:fs';
import { describeSystemError } from '@keelguard/core/host/system-error';
import { UserError } from '@keelguard/core/object/user-error';
import { ControlLoop } from '../service/control-loop.js';
import type { Service } from '../service/service.js';
import { type Certificate, certificateProblem, readCertificate } from './certificate.js';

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
  function reload(): number {
    const [cert, key] = [read(files.cert), read(files.key)];
    try {
      if (cert !== last?.cert || key !== last.key) last = readCertificate(cert, key);
      const problem = certificateProblem(last, host);
      if (problem) throw new UserError(problem);
    } catch (error) {
      throw error instanceof UserError ? new UserError(`${files.cert}: ${error.message}`) : error;
    }
    offer(last);
    return POLL_MS;
  }
  reload();
  new ControlLoop(service, 'use the supplied certificate', reload);
}

function read(file: string): string {
  try {
    return readFileSync(file, 'utf8');
  } catch (error) {
    throw new UserError(`${file}: it cannot be read: ${describeSystemError(error)}`);
  }
}
