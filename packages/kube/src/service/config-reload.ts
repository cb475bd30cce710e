// Follows the config, its policies and its plugins. It reads the content, since a mounted ConfigMap changes by a swap of links, which file events miss.
import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import { type ConfigFiles, readConfigFiles } from '@keelguard/core/host/config/files';
import { type LoadedConfig, openConfig } from '@keelguard/core/host/config/load';
import { Counter, Gauge } from 'prom-client';
import type { ConfigMapCopy } from './config-map.js';
import { ControlLoop } from './control-loop.js';
import { describeFailure } from './failure.js';
import type { Service } from './service.js';

const POLL_MS = 500;
/** How long a file must stay empty to count as a config, since `COMMAND > FILE` leaves it so while the command runs. */
const BLANK_SETTLING_MS = 5000;
/** A refused config is tried again this often, since the rights that it needs may come a moment after it. */
const RETRY_MS = 3000;

/** `adopt` refuses a config by throwing, and the last good one then stays. With `copy`, the files are those of a ConfigMap. */
export function followConfig(
  service: Service,
  first: ConfigFiles,
  adopt: (changed: LoadedConfig, outdated?: AbortSignal) => Promise<void> | void,
  copy?: ConfigMapCopy,
): void {
  const { log, metrics } = service;
  const reloads = new Counter({
    name: 'keelguard_config_reloads_total',
    help: 'Changes of the config, by whether they took effect',
    labelNames: ['result'],
    registers: [metrics],
  });
  for (const result of ['success', 'failure']) reloads.inc({ result }, 0);
  const isCurrent = new Gauge({
    name: 'keelguard_config_current',
    help: '1 if the config in force is that of the file, else 0',
    registers: [metrics],
  });
  isCurrent.set(1);
  const { cwd, config: { file } = {} } = first;
  // A pipe has nothing to give a second time, which would read as an empty config.
  if (!file || !statSync(resolve(cwd, file), { throwIfNoEntry: false })?.isFile()) return;

  let inForce = JSON.stringify(first);
  let lastSeen = { text: inForce, settlesAt: 0 };
  let refusal: { text: string | undefined; reason: string; retryAt: number } | undefined;

  async function reloadIfChanged(): Promise<void> {
    let text: string | undefined;
    let outdated: AbortSignal | undefined;
    try {
      outdated = await copy?.update();
      const files = await readConfigFiles({ file, cwd });
      text = JSON.stringify(files);
      const hasBlank = [files.config, ...files.policies].some((one) => !one?.text.trim());
      // A file that is being written looks like a shorter config, so it must read the same twice.
      const now = performance.now();
      if (text !== lastSeen.text) lastSeen = { text, settlesAt: now + (hasBlank ? BLANK_SETTLING_MS : 0) };
      if ((!copy && now <= lastSeen.settlesAt) || (text === refusal?.text && now < refusal.retryAt)) return;
      if (text !== inForce) {
        await adopt(await openConfig(files), outdated);
        inForce = text;
        reloads.inc({ result: 'success' });
        log.info({ file }, 'the config was reloaded');
      }
      refusal = undefined;
    } catch (error) {
      if (service.signal.aborted || outdated?.aborted) return;
      const reason = describeFailure(error);
      if (text !== refusal?.text || reason !== refusal?.reason) {
        reloads.inc({ result: 'failure' });
        log.error({ file }, `the config was not reloaded, and the last good one stays: ${reason}`);
      }
      refusal = { text, reason, retryAt: performance.now() + RETRY_MS };
    }
    isCurrent.set(refusal ? 0 : 1);
  }

  const loop = new ControlLoop(service, 'follow the config', () => reloadIfChanged().then(() => POLL_MS));
  if (copy) copy.onChange = loop.trigger;
}
