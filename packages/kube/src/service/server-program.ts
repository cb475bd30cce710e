// The frame of a server: its common flags, its probes, and the way in which it starts and ends.
import { once, setMaxListeners } from 'node:events';
import { parseNamespace } from '@keelguard/core/object/namespace';
import { parsedAs, UserError } from '@keelguard/core/object/user-error';
import { printable } from '@keelguard/core/report/terminal';
import { Command, CommanderError } from 'commander';
import { collectDefaultMetrics, Registry } from 'prom-client';
import manifest from '../../../../package.json' with { type: 'json' };
import { connect } from '../client/direct.js';
import { withoutRepeats } from '../client/warnings.js';
import { describeFailure } from './failure.js';
import { keepHeapSmall } from './heap.js';
import { createLog } from './log.js';
import { DEFAULT_METRICS_PORT, listen, parsePort } from './ports.js';
import { createProbeServer } from './probes.js';
import type { Service } from './service.js';
import { catchStrayErrors, reportPluginErrors, reserveExit } from './stray-errors.js';

const CONCURRENCY = 64;
const EXIT_CANNOT = 2;

export interface ServerFlags {
  config?: string;
  kubeconfig?: string;
  context?: string;
  namespace?: string;
  host?: string;
  metricsPort: number;
}

export interface Started {
  /** Why it should get no requests just now. */
  whyNotReady(): string | undefined;
  /** Finishes the work under way. */
  drain(): Promise<void>;
}

export interface ServerProgram<Flags> {
  name: string;
  description: string;
  addOptions(command: Command): void;
  /** The server's namespace, if one of its own flags implies it. */
  namespaceIn?(flags: Flags): string | undefined;
  /** Ends when the server is ready, saying meanwhile what it waits for. */
  start(flags: Flags, service: Service, waitingFor: (what: string) => void): Promise<Started>;
}

/** Runs the server as this process, until SIGTERM or Ctrl-C. */
export async function runServer<Flags extends ServerFlags>(program: ServerProgram<Flags>): Promise<never> {
  keepHeapSmall();
  const exit = reserveExit();
  // A reader of the log may leave, and the server must not go with it.
  for (const stream of [process.stdout, process.stderr]) stream.on('error', () => {});
  const log = createLog();
  const metrics = new Registry();
  catchStrayErrors({
    ofPlugin: reportPluginErrors({ log, metrics }),
    // After an error of our own, some part has stopped, and the probes would not show it.
    own(error) {
      log.error(describeFailure(error));
      exit(EXIT_CANNOT);
    },
  });
  try {
    await serve(program, commandOf(program).parse().opts() as Flags, { log, metrics });
    return exit(0);
  } catch (error) {
    if (error instanceof CommanderError && error.exitCode === 0) exit(0);
    const isExpected = error instanceof UserError || error instanceof CommanderError;
    const message = isExpected ? error.message.replace(/^error: /, '') : describeFailure(error);
    for (const line of message.split('\n')) process.stderr.write(`${program.name}: ${printable(line)}\n`);
    return exit(EXIT_CANNOT);
  }
}

function commandOf<Flags>({ name, description, addOptions }: ServerProgram<Flags>): Command {
  const command = new Command(name)
    .description(description)
    .version(manifest.version)
    .exitOverride()
    .configureOutput({ outputError: () => {} })
    .option('--config <file>', 'default: keelguard.yaml in the working folder, if there')
    .option('--kubeconfig <file>', "default: KUBECONFIG, else ~/.kube/config, else the pod's ServiceAccount")
    .option('--context <name>', "default: the kubeconfig's current one")
    .option(
      '-n, --namespace <namespace>',
      'where it keeps Secrets and Leases; default: its own',
      parsedAs('--namespace', parseNamespace),
    )
    .option('--host <address>', 'to listen on; default: all')
    .option(
      '--metrics-port <port>',
      'for /healthz, /readyz and /metrics, over plain HTTP',
      parsedAs('--metrics-port', parsePort),
      DEFAULT_METRICS_PORT,
    );
  addOptions(command);
  return command;
}

async function serve<Flags extends ServerFlags>(
  program: ServerProgram<Flags>,
  flags: Flags,
  { log, metrics }: Pick<Service, 'log' | 'metrics'>,
): Promise<void> {
  const { kubeconfig, context, host } = flags;
  const onWarning = withoutRepeats((text) => log.warn(text));
  // A server outlasts any outage, and must go on the moment that it is over.
  const client = connect({ kubeconfig, context, concurrency: CONCURRENCY, silenceLimitMs: Infinity, onWarning });
  collectDefaultMetrics({ register: metrics, eventLoopMonitoringPrecision: 100 });
  const ended = new AbortController();
  setMaxListeners(0, ended.signal);
  const namespace = flags.namespace ?? program.namespaceIn?.(flags) ?? client.namespace;
  const service = { client, namespace, log, metrics, signal: ended.signal };

  let whyNotReady: string | undefined = 'starting';
  let started: Started | undefined;
  const stopAsked = Promise.race(['SIGTERM', 'SIGINT'].map((signal) => once(process, signal)));
  const metricsPort = await listen(
    createProbeServer(metrics, () => whyNotReady ?? started?.whyNotReady()),
    host,
    flags.metricsPort,
  );
  log.info({ version: manifest.version, namespace, metricsPort }, 'starting');
  const starting = program.start(flags, service, (what) => {
    whyNotReady = `waiting for ${what}`;
  });
  started = await Promise.race([starting, stopAsked.then(() => undefined)]);
  if (started) {
    whyNotReady = undefined;
    log.info('ready');
    await stopAsked;
    whyNotReady = 'shutting down';
    log.info(whyNotReady);
    await started.drain();
  }
  ended.abort();
  log.info('stopped');
}
