// Wires the webhook, in the order in which its parts must be ready.
import { loadConfig } from '@keelguard/core/host/config/load';
import { Reviewer } from '@keelguard/kube/admission/reviewer';
import { keepOwnCertificate } from '@keelguard/kube/certificates/own';
import { Rotation } from '@keelguard/kube/certificates/rotation';
import { followSuppliedCertificate } from '@keelguard/kube/certificates/supplied';
import { Claims } from '@keelguard/kube/claims/claims';
import { webhookRights } from '@keelguard/kube/install/rights';
import { LiveRules } from '@keelguard/kube/inventory/live-rules';
import { hostOfEndpoint } from '@keelguard/kube/registration/endpoint';
import { Registrar } from '@keelguard/kube/registration/registrar';
import { ConfigMapCopy } from '@keelguard/kube/service/config-map';
import { followConfig } from '@keelguard/kube/service/config-reload';
import { listen } from '@keelguard/kube/service/ports';
import type { Started } from '@keelguard/kube/service/server-program';
import type { Service } from '@keelguard/kube/service/service';
import type { WebhookFlags } from './flags.js';
import { buildServer } from './server.js';

const LOCAL_HOSTS = ['localhost', '127.0.0.1', '::1'];

export async function start(
  flags: WebhookFlags,
  service: Service,
  waitingFor: (what: string) => void,
): Promise<Started> {
  const { tlsCert: cert, tlsKey: key, warnOnly = false } = flags;
  const endpoint = flags.service ?? flags.url;
  const host = endpoint && hostOfEndpoint(endpoint);
  waitingFor('the config');
  const copy = flags.configMap === undefined ? undefined : new ConfigMapCopy(service, flags.configMap);
  await copy?.update();
  const { config, files: configFiles } = await loadConfig(copy?.location ?? { file: flags.config, cwd: process.cwd() });
  // The registrar is made last, so that the API server is told of nothing that cannot answer yet.
  let registrar: Registrar | undefined;

  const rotation = new Rotation(service, {
    trustedForMs: (certificate) => registrar?.trustedForMs(certificate) ?? Number.POSITIVE_INFINITY,
    onChange: () => registrar?.trigger(),
  });
  const files = cert !== undefined && key !== undefined ? { cert, key } : undefined;
  if (files) followSuppliedCertificate(service, { files, host }, rotation.offer);
  else
    keepOwnCertificate(service, { hosts: host ? [host] : LOCAL_HOSTS, lifetimeMs: flags.certLifetime }, rotation.offer);

  const claims: Claims = new Claims(service, () => live);
  const live = new LiveRules(service, config, {
    rightsFor: (rules) => webhookRights(rules, service.namespace),
    onChange: () => registrar?.trigger(),
    registered: async (signal) => registrar?.registered(signal),
    onDeparture: claims.noteDeparture,
  });
  followConfig(service, configFiles, (changed, outdated) => live.adopt(changed.config, outdated), copy);
  waitingFor('the inventory');
  await live.filled();
  waitingFor('the reservations of claims');
  await claims.reachable();

  waitingFor('a certificate');
  const reviewer = new Reviewer(service, {
    warnOnly,
    inForce: () => live.inForce,
    claimsFor: (inForce, caller) => claims.arbiter(inForce, caller),
  });
  const server = await buildServer(reviewer, await rotation.first);
  rotation.serveWith(server.useCertificate);
  service.log.info({ port: await listen(server.https, flags.host, flags.port) }, 'listening');

  if (endpoint) {
    waitingFor('the webhook configurations');
    registrar = new Registrar(service, live, {
      endpoint,
      failurePolicy: warnOnly ? 'Ignore' : flags.failurePolicy,
      ownsAuthorities: !files,
      certificates: () => rotation.inUse,
    });
    await registrar.registered();
    service.log.info(`nothing in kube-system or in its own namespace, ${service.namespace}, is intercepted`);
  } else service.log.warn('with neither --service nor --url, it does not register with the API server');
  return {
    whyNotReady: () => (rotation.hasExpired ? 'the certificate has expired' : undefined),
    drain: () => server.drain(flags.shutdownDelay),
  };
}
