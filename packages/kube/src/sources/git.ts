// Runs the git program in a scratch repository, with none of this machine's configuration.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { devNull } from 'node:os';
import { join } from 'node:path';
import { describeSystemError } from '@keelguard/core/host/system-error';
import { UserError } from '@keelguard/core/object/user-error';
import { type GitCredentials, withoutCredentials } from './credentials.js';

/** What an administrator sets to let git reach a server. The rest of the environment stays out. */
const INHERITED =
  /^(?:PATH|GIT_EXEC_PATH|GIT_SSL_(?:CAINFO|CAPATH|NO_VERIFY)|SSL_CERT_(?:FILE|DIR)|(?:https?|all|no)_proxy)$/i;
/** It uses the shell's built-in printf, so the credentials are on no command line. */
const CREDENTIAL_HELPER = `!answer() { [ "$1" != get ] || printf 'username=%s\\npassword=%s\\n' "$KEELGUARD_GIT_USERNAME" "$KEELGUARD_GIT_PASSWORD"; }; answer`;
const MAX_STDERR_LENGTH = 65_536;
/** What git needs for itself, besides an object and its delta. */
const BASE_MEMORY_BYTES = 192 * 2 ** 20;
/** Git's memory is limited, since a small pack can hold a huge object, and a list of refs can be endless. */
const WITH_MEMORY_LIMIT = 'ulimit -d "$0" 2>/dev/null; exec git "$@"';
const COMMAND_NOT_FOUND = 127;

export interface GitLimits {
  protocols: readonly string[];
  timeLimitMs: number;
  sizeLimitBytes: number;
}

export interface GitOptions extends GitLimits {
  /** An empty folder, for this use alone. */
  folder: string;
  url: URL;
  credentials: GitCredentials;
  /** Ends git. Its reason is then thrown. */
  signal: AbortSignal;
}

/** Git itself gave up. */
export class GitError extends UserError {}

export class Git {
  readonly repository: string;
  readonly #env: NodeJS.ProcessEnv;

  constructor(private readonly options: GitOptions) {
    this.repository = join(options.folder, 'repository');
    this.#env = environmentFor(options, this.repository);
  }

  /**
   * `onOutput` can stop git by throwing.
   * @throws UserError
   */
  async run(args: string[], onOutput?: (chunk: string) => void): Promise<void> {
    const { folder, signal, credentials, sizeLimitBytes } = this.options;
    const kibibytes = Math.ceil((BASE_MEMORY_BYTES + 2 * sizeLimitBytes) / 1024);
    signal.throwIfAborted();
    // In a group of its own, so that its helpers can be ended with it.
    const child = spawn('/bin/sh', ['-c', WITH_MEMORY_LIMIT, String(kibibytes), ...args], {
      cwd: folder,
      env: this.#env,
      stdio: ['ignore', 'pipe', 'pipe'],
      detached: true,
    });
    let stoppedFor: unknown;
    const stop = (reason: unknown): void => {
      stoppedFor ??= reason;
      killGroup(child.pid);
    };
    const onAbort = (): void => stop(signal.reason);
    signal.addEventListener('abort', onAbort);
    let complaint = '';
    child.stderr.setEncoding('utf8').on('data', (chunk: string) => {
      complaint = (complaint + chunk).slice(-MAX_STDERR_LENGTH);
    });
    child.stdout.setEncoding('utf8').on('data', (chunk: string) => {
      try {
        onOutput?.(chunk);
      } catch (error) {
        stop(error);
      }
    });
    try {
      await once(child, 'close');
    } catch (error) {
      throw new UserError(`the controller cannot run git: ${describeSystemError(error)}`);
    } finally {
      signal.removeEventListener('abort', onAbort);
    }
    if (stoppedFor) throw stoppedFor;
    if (child.exitCode === COMMAND_NOT_FOUND) throw new UserError('the controller has no git on its PATH');
    if (child.exitCode !== 0)
      throw new GitError(
        withoutCredentials(causeIn(complaint, folder), credentials) ||
          `git ended with ${child.signalCode ?? child.exitCode}`,
      );
  }
}

function environmentFor(options: GitOptions, repository: string): NodeJS.ProcessEnv {
  const { folder, url, credentials, protocols, timeLimitMs } = options;
  const { login, authority } = credentials;
  const settings = Object.entries({
    'core.hooksPath': devNull,
    'gc.auto': '0',
    'maintenance.auto': 'false',
    // One pack, whose growth is cheap to measure.
    'fetch.unpackLimit': '1',
    'pack.threads': '1',
    // Git then ends by itself, even if the controller is killed.
    'http.lowSpeedLimit': '1',
    'http.lowSpeedTime': String(Math.ceil(timeLimitMs / 1000) + 1),
    // For this server alone, so a redirect gets no credentials.
    ...(login && { [`credential.${url.protocol}//${url.host}.helper`]: CREDENTIAL_HELPER }),
  });
  const authorityFile = join(folder, 'ca.crt');
  if (authority) writeFileSync(authorityFile, authority);
  // A mounted repository is another user's. Git reads this setting only from a file.
  if (url.protocol === 'file:') writeFileSync(join(folder, '.gitconfig'), '[safe]\ndirectory = *\n');
  return {
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => INHERITED.test(name))),
    ...(authority && { GIT_SSL_CAINFO: authorityFile }),
    ...(login && { KEELGUARD_GIT_USERNAME: login.username, KEELGUARD_GIT_PASSWORD: login.password }),
    HOME: folder,
    LC_ALL: 'C',
    GIT_DIR: repository,
    GIT_CONFIG_NOSYSTEM: '1',
    GIT_ATTR_NOSYSTEM: '1',
    GIT_TERMINAL_PROMPT: '0',
    GIT_ALLOW_PROTOCOL: protocols.join(':'),
    GIT_NO_LAZY_FETCH: '1',
    GIT_CONFIG_COUNT: String(settings.length),
    ...Object.fromEntries(
      settings.flatMap(([key, value], index) => [
        [`GIT_CONFIG_KEY_${index}`, key],
        [`GIT_CONFIG_VALUE_${index}`, value],
      ]),
    ),
  };
}

/** Leaves out the lines that relay what the server said: a tenant could read any page that the controller can reach. */
function causeIn(stderr: string, folder: string): string {
  const causes = [...stderr.matchAll(/^(?:fatal|error): (.*)/gm)].map(([, cause]) => cause);
  return (
    [...new Set(causes)]
      .join('; ')
      // What differs at each attempt would rewrite the status.
      .replaceAll(`${folder}/`, '')
      .replace(/ after \d+ ms/g, '')
      .replace(/.*out of memory.*/i, 'the repository needs more memory than its limit of size allows')
      .replace(
        /could not read Username for ('[^']*'): terminal prompts disabled/,
        '$1 asks for credentials, and secretRef has none for it',
      )
  );
}

function killGroup(pid: number | undefined): void {
  try {
    if (pid) process.kill(-pid, 'SIGKILL');
  } catch {
    // It has ended already.
  }
}
