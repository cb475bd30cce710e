// Runs Helm and Kustomize: within limits, and with no plugins, cluster or network.
import { type ChildProcess, execFile } from 'node:child_process';
import { accessSync, constants, realpathSync, statSync } from 'node:fs';
import { basename, delimiter, join, resolve, sep } from 'node:path';
import { withoutCredentials } from '../../delivery/addresses.js';
import { LIMITS } from '../../manifest/limits.js';
import { parseEmbeddedJson } from '../../object/json.js';
import { concealComplaint } from '../../object/secrets-in-complaint.js';
import { MIB } from '../../object/sizes.js';
import { withCleanUp } from '../interruption.js';
import type { Environment, ProcessContext } from '../process-context.js';
import { withScratchFolder } from '../scratch.js';
import { RenderFailure } from './failure.js';

interface RunLimits {
  seconds: number;
  outputBytes: number;
}

interface ProgramOutput {
  stdout: string;
  stderr: string;
}

export interface RunOptions {
  /** Gives the copies in a complaint the names of their originals. */
  rename?(complaint: string): string;
}

const RUN_LIMITS: RunLimits = { seconds: 120, outputBytes: LIMITS.fileBytes };
const MAX_REASON_LENGTH = 700;
const TOOL_SETTING = /^(?:HELM_|KUBE|KUSTOMIZE_)/i;
const PROXY_SETTING = /_PROXY$/i;
/** There is no such port, so a request fails before a name is looked up or a socket opened. */
const NO_WAY_OUT = 'http://offline.invalid:99999';
/** Some builds of kubectl put their complaint in a log line, with the time. */
const LOGGED_ERROR = /^E\d{4} .*? "command failed" err=(".*")$/m;
const CHATTER =
  /^(?:# Warning: |(?:walk|coalesce)\.go:|level=(?:INFO|WARN)|WARNING: |Use --debug flag|Flag --validate has been deprecated)/;

/**
 * Neither the runner's programs nor its folder outlive `work`, even on Ctrl-C.
 * @throws UserError if there can be no such folder
 */
export function withRunner<Result>(
  { cwd, env }: ProcessContext,
  work: (runner: Runner) => Promise<Result>,
  limits = RUN_LIMITS,
): Promise<Result> {
  return withScratchFolder('render', (scratch) => {
    const runner = new Runner(cwd, env, scratch, limits);
    return withCleanUp(
      () => runner.killAll(),
      () => work(runner),
    );
  });
}

export class Runner {
  readonly #running = new Set<ChildProcess>();

  constructor(
    private readonly cwd: string,
    private readonly env: Environment,
    readonly scratch: string,
    private readonly limits: RunLimits,
  ) {}

  find(program: string): string | undefined {
    const name = process.platform === 'win32' ? `${program}.exe` : program;
    const folders = (this.env.PATH ?? this.env.Path ?? '').split(delimiter).filter(Boolean);
    return folders.map((folder) => resolve(folder, name)).find(isProgram);
  }

  /** @throws RenderFailure */
  run(program: string, args: readonly string[], { rename }: RunOptions = {}): Promise<ProgramOutput> {
    const { seconds, outputBytes } = this.limits;
    const name = basename(program);
    const options = {
      cwd: this.cwd,
      env: this.#environment(),
      timeout: seconds * 1000,
      maxBuffer: outputBytes,
      killSignal: 'SIGKILL' as const,
    };
    return new Promise((succeed, fail) => {
      const child = execFile(program, args, options, (error, stdout, logged) => {
        const stderr = logged.replace(LOGGED_ERROR, (line, quoted: string) => `${parseEmbeddedJson(quoted) ?? line}`);
        this.#running.delete(child);
        if (!error) succeed({ stdout, stderr });
        else if (error.code === 'ERR_CHILD_PROCESS_STDIO_MAXBUFFER')
          fail(new RenderFailure(`${name} printed more than the limit of ${outputBytes / MIB} MiB`));
        else if (error.killed) fail(new RenderFailure(`${name} did not finish within the limit of ${seconds} s`));
        else {
          const reason = this.#reasonIn(rename?.(stderr) ?? stderr) || `it ended with ${error.signal ?? error.code}`;
          fail(new RenderFailure(`${name} failed: ${reason}`, { stderr }));
        }
      });
      this.#running.add(child);
      child.stdin?.end();
    });
  }

  killAll(): void {
    for (const child of this.#running) child.kill('SIGKILL');
  }

  /** Only the settings of the tools and of proxies are dropped, since a version manager's shim needs the rest. */
  #environment(): Environment {
    const kept = Object.entries(this.env).filter(([name]) => !TOOL_SETTING.test(name) && !PROXY_SETTING.test(name));
    const nowhere = join(this.scratch, 'none');
    return {
      // A render is short, and by default spends a quarter of its time collecting garbage.
      GOGC: '400',
      ...Object.fromEntries(kept),
      // A program that is killed leaves its files behind.
      TMPDIR: this.scratch,
      KUBECONFIG: nowhere,
      KUBERC: 'off',
      // No folder can be made there, so Helm neither keeps nor reuses what discovery said.
      KUBECACHEDIR: join(process.execPath, 'none'),
      // Helm asks once for each API version, and would pace itself.
      HELM_BURST_LIMIT: '100000',
      HELM_PLUGINS: nowhere,
      HELM_CACHE_HOME: nowhere,
      HELM_CONFIG_HOME: nowhere,
      HELM_DATA_HOME: nowhere,
      KUSTOMIZE_PLUGIN_HOME: nowhere,
      HTTP_PROXY: NO_WAY_OUT,
      HTTPS_PROXY: NO_WAY_OUT,
      GIT_ALLOW_PROTOCOL: 'none',
    };
  }

  /** One line that reads the same wherever the repository is. */
  #reasonIn(stderr: string): string {
    const here = realpathSync.native(this.cwd);
    const lines = stderr.split('\n').filter((line) => !CHATTER.test(line));
    const text = lines.join(' ').replaceAll(this.scratch, '<scratch>').replace(/\s+/g, ' ').trim();
    const local = here === sep ? text : text.replaceAll(here + sep, '').replaceAll(here, '.');
    const reason = concealComplaint(withoutCredentials(local).replace(/^error: /i, ''));
    // The cause comes last, after each step that led to it.
    const half = MAX_REASON_LENGTH / 2;
    return reason.length > MAX_REASON_LENGTH ? `${reason.slice(0, half)} ... ${reason.slice(-half)}` : reason;
  }
}

function isProgram(file: string): boolean {
  try {
    accessSync(file, constants.X_OK);
    return statSync(file).isFile();
  } catch {
    return false;
  }
}
