import { parsedAs, UserError } from '@keelguard/core/object/user-error';
import { type Endpoint, parseService, parseUrl } from '@keelguard/kube/registration/endpoint';
import { FAILURE_POLICIES, type FailurePolicy } from '@keelguard/kube/registration/webhooks';
import { durationOption } from '@keelguard/kube/service/flags';
import { DEFAULT_WEBHOOK_PORT, parsePort } from '@keelguard/kube/service/ports';
import type { ServerFlags } from '@keelguard/kube/service/server-program';
import { type Command, Option } from 'commander';

export interface WebhookFlags extends ServerFlags {
  configMap?: string;
  port: number;
  service?: Endpoint;
  url?: Endpoint;
  tlsCert?: string;
  tlsKey?: string;
  /** In milliseconds. */
  certLifetime: number;
  /** In milliseconds. */
  shutdownDelay: number;
  failurePolicy: FailurePolicy;
  warnOnly?: boolean;
}

export function addWebhookOptions(command: Command): void {
  command
    .addOption(
      new Option('--config-map <name>', 'read the config from this ConfigMap of its namespace, through the API')
        .argParser(parsedAs('--config-map', parseConfigMapName))
        .conflicts('config'),
    )
    .option('--port <port>', 'for /validate and /mutate', parsedAs('--port', parsePort), DEFAULT_WEBHOOK_PORT)
    .addOption(
      new Option('--service <namespace/name>', 'its Service: update the webhook configurations that install printed')
        .argParser(parsedAs('--service', parseService))
        .conflicts('url'),
    )
    .option(
      '--url <url>',
      'its https://HOST:PORT outside the cluster: create the webhook configurations',
      parsedAs('--url', parseUrl),
    )
    .option('--tls-cert <file>', 'serve this certificate, and make none')
    .option('--tls-key <file>', 'the key of that certificate')
    .addOption(
      durationOption('--cert-lifetime', 'of the certificates that it makes', {
        byDefault: '8760h',
        from: '15s',
        to: '87600h',
      }).conflicts('tlsCert'),
    )
    .addOption(
      new Option('--failure-policy <policy>', 'what becomes of a write while the webhook is down')
        .choices(FAILURE_POLICIES)
        .default('Fail'),
    )
    .option('--warn-only', 'refuse nothing, and register with the failure policy Ignore')
    .addOption(
      durationOption('--shutdown-delay', 'how long it takes new requests after SIGTERM', {
        byDefault: '2s',
        from: '0s',
        to: '1h',
      }),
    )
    .hook('preAction', () => {
      const { tlsCert, tlsKey } = command.opts<WebhookFlags>();
      if ((tlsCert === undefined) !== (tlsKey === undefined))
        throw new UserError('--tls-cert and --tls-key go together; give both, or neither');
    })
    .action(() => {});
}

/** An empty name would make the watch follow every ConfigMap. */
function parseConfigMapName(text: string): string {
  if (/^[a-z\d][a-z\d.-]*$/.test(text)) return text;
  throw new UserError(`${JSON.stringify(text)} is not the name of a ConfigMap`);
}
