// A config's ConfigMap, read through the API. A mounted copy would lag a minute behind the rights that change with it.
import { mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { PACKED_CONFIG } from '@keelguard/core/host/config/pack';
import { describeSystemError } from '@keelguard/core/host/system-error';
import { canonicalJson } from '@keelguard/core/object/json';
import { UserError } from '@keelguard/core/object/user-error';
import { ListWatch } from '../client/list-watch.js';
import { CONFIG_MAPS, type ConfigMap } from '../client/resource.js';
import { type Right, rightOn } from '../client/rights.js';
import type { Service } from './service.js';

const ENCODINGS = [
  ['data', 'utf8'],
  ['binaryData', 'base64'],
] as const;
/** Short, since a dead connection goes unnoticed for that long. */
const WATCH_SECONDS = 8;

export const WEBHOOK_CONFIG_MAP = 'keelguard-webhook-config';

export function configMapRight(namespace: string, name: string): Right {
  return { ...rightOn(CONFIG_MAPS, ['list', 'watch']), namespace, name };
}

/** Its files go into a temporary folder, since Node imports plugins from the disk. */
export class ConfigMapCopy {
  readonly location = { cwd: temporaryFolder(), file: PACKED_CONFIG };
  onChange = (): void => {};
  readonly #watch: ListWatch;
  #latest: ConfigMap | undefined;
  /** Aborted while the files are behind the ConfigMap. */
  #outdated = new AbortController();

  constructor(
    private readonly service: Service,
    private readonly name: string,
  ) {
    const { client, namespace, log, signal } = service;
    this.#watch = new ListWatch(client, CONFIG_MAPS, {
      namespace,
      name,
      signal,
      watchSeconds: WATCH_SECONDS,
      onTrouble: (error) => log.trouble(`watch the ConfigMap ${name}`, error),
      onChange: ({ object }) => {
        if (contentOf(object) === contentOf(this.#latest)) return;
        this.#latest = object;
        this.#outdated.abort();
        this.onChange();
      },
    });
  }

  /**
   * Brings the files up to date, which nothing else does. Gives a signal that aborts when they no longer are.
   * @throws UserError
   */
  async update(): Promise<AbortSignal> {
    const { namespace, signal } = this.service;
    await this.#watch.catchUp(signal);
    if (!this.#latest) throw new UserError(`there is no ConfigMap ${this.name} in the namespace ${namespace}`);
    if (this.#outdated.signal.aborted) {
      writeFilesOf(this.#latest, this.location.cwd);
      this.#outdated = new AbortController();
    }
    return this.#outdated.signal;
  }
}

function contentOf(configMap: ConfigMap | undefined): string | undefined {
  return configMap && canonicalJson(ENCODINGS.map(([field]) => configMap[field] ?? {}));
}

function temporaryFolder(): string {
  const folder = onDisk(() => mkdtempSync(join(tmpdir(), 'keelguard-config-')));
  process.once('exit', () => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** The API server allows only keys that are plain file names. */
function writeFilesOf(configMap: ConfigMap, folder: string): void {
  onDisk(() => {
    for (const name of readdirSync(folder)) rmSync(join(folder, name), { recursive: true });
    for (const [field, encoding] of ENCODINGS)
      for (const [name, content] of Object.entries(configMap[field] ?? {}))
        writeFileSync(join(folder, name), content, encoding);
  });
}

function onDisk<Result>(work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    throw new UserError(`cannot copy the ConfigMap into ${tmpdir()}: ${describeSystemError(error)}`);
  }
}
