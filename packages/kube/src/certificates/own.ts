// Makes the certificate and renews it. Every replica tries, one write wins, and all take what is stored.
import { UserError } from '@keelguard/core/object/user-error';
import { attempt, ClusterError, hasStatus } from '../client/errors.js';
import { ListWatch } from '../client/list-watch.js';
import { applyObject, getObject } from '../client/objects.js';
import { ControlLoop } from '../service/control-loop.js';
import { isManaged } from '../service/managed.js';
import type { Service } from '../service/service.js';
import { type Certificate, certificateProblem, expiryOf } from './certificate.js';
import { certificateIn, hostsOf, secretAddress, toSecret } from './secret.js';

const LONGEST_REST_MS = 600_000;

export interface OwnCertificateOptions {
  hosts: readonly string[];
  lifetimeMs: number;
}

export function keepOwnCertificate(
  service: Service,
  { hosts, lifetimeMs }: OwnCertificateOptions,
  offer: (certificate: Certificate) => void,
): void {
  const { client, namespace, log, signal } = service;
  const address = secretAddress(namespace);

  const loop = new ControlLoop(service, 'keep the certificate', async () => {
    const seen = await getObject(client, address);
    const stored = certificateIn(seen);
    if (stored && !hosts.some((host) => certificateProblem(stored, host))) {
      offer(stored);
      const untilRenewal = renewalTimeOf(stored, lifetimeMs) - Date.now();
      if (untilRenewal > 0) return Math.min(untilRenewal, LONGEST_REST_MS);
    }
    if (seen && !isManaged(seen))
      throw new UserError(
        `the Secret ${namespace}/${address.name} needs a new certificate, but Keelguard did not make it`,
      );

    // The stored hosts are kept, or replicas that are reached under different names would replace the certificate without end.
    const allHosts = [...new Set([...hostsOf(seen), ...hosts])];
    const { issue } = await import('./issue.js');
    const secret = toSecret(address, allHosts, await issue(allHosts, lifetimeMs));
    const written = await attempt(applyObject(client, address, secret, { manager: 'keelguard', seen, force: true }));
    if (!(written instanceof ClusterError)) log.info({ hosts: allHosts }, 'made a new certificate');
    else if (!hasStatus(written, 409)) throw written;
    return 0;
  });

  new ListWatch(client, address.resource, {
    ...address,
    signal,
    onChange: loop.trigger,
    onTrouble: (error) => log.trouble(`watch the Secret ${address.name}`, error),
  });
}

/** When a third of its life is left. */
function renewalTimeOf({ chain: [leaf], anchor }: Certificate, lifetimeMs: number): number {
  const expiry = Math.min(expiryOf(leaf), expiryOf(anchor));
  return expiry - Math.min(lifetimeMs, expiry - Date.parse(leaf.validFrom)) / 3;
}
