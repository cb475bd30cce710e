// One process of a built server.
import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import type { ApiResponse } from '../api.js';

const ROOT = new URL('../../../../', import.meta.url);

export function builtProgram(name: string): string {
  const { bin } = JSON.parse(readFileSync(new URL('package.json', ROOT), 'utf8'));
  return fileURLToPath(new URL(bin[name], ROOT));
}

const WAIT_LIMIT_MS = 60_000;
const POLL_MS = 20;

export interface LogLine {
  level: string;
  msg: string;
  port?: number;
  metricsPort?: number;
}

export class ServerProcess {
  readonly process: ChildProcess;
  readonly log: LogLine[] = [];
  readonly ended: Promise<{ status: number | null; stderr: string }>;

  /** On free loopback ports, unless the arguments name others. */
  constructor(program: string, args: string[], options: { cwd: string; env: NodeJS.ProcessEnv }) {
    const local = ['--host', '127.0.0.1', '--metrics-port', '0'];
    const child = spawn(process.execPath, [builtProgram(program), ...local, ...args], options);
    const kill = (): boolean => child.kill('SIGKILL');
    process.once('exit', kill);
    createInterface(child.stdout).on('line', (line) => this.log.push(JSON.parse(line)));
    this.process = child;
    this.ended = Promise.all([text(child.stderr), once(child, 'close')]).then(([stderr]) => {
      process.off('exit', kill);
      return { status: child.exitCode, stderr };
    });
  }

  get isReady(): boolean {
    const said = (message: string): boolean => this.log.some(({ msg }) => msg === message);
    return said('ready') && !said('shutting down') && !this.#hasEnded;
  }

  /** Waits until it has logged such a line, or that many. */
  async logged(pattern: RegExp, count = 1): Promise<LogLine> {
    const deadline = Date.now() + WAIT_LIMIT_MS;
    for (;;) {
      const line = this.log.filter(({ msg }) => pattern.test(msg))[count - 1];
      if (line) return line;
      if (this.#hasEnded || Date.now() > deadline) {
        const stderr = this.#hasEnded ? (await this.ended).stderr : '';
        throw new Error(`the server did not log ${pattern}:\n${this.log.map(({ msg }) => msg).join('\n')}\n${stderr}`);
      }
      await sleep(POLL_MS);
    }
  }

  async probe(path: string): Promise<Omit<ApiResponse, 'warnings'>> {
    const { metricsPort } = await this.logged(/^starting$/);
    const response = await fetch(`http://127.0.0.1:${metricsPort}${path}`);
    return { status: response.status, body: await response.text() };
  }

  /** The sum of the samples whose line starts like this. */
  async metric(start: string): Promise<number> {
    const lines = (await this.probe('/metrics')).body.split('\n').filter((line) => line.startsWith(start));
    if (lines.length === 0) throw new Error(`there is no metric ${start}`);
    return lines.reduce((sum, line) => sum + Number(line.slice(line.lastIndexOf(' '))), 0);
  }

  /** Resident. Where the system does not tell the peak, the present size. */
  async peakMegabytes(): Promise<number> {
    const status = `/proc/${this.process.pid}/status`;
    if (!existsSync(status)) return (await this.metric('process_resident_memory_bytes')) / 1e6;
    return (Number(/VmHWM:\s*(\d+)/.exec(readFileSync(status, 'utf8'))?.[1]) * 1024) / 1e6;
  }

  stop(signal: NodeJS.Signals = 'SIGKILL'): ServerProcess['ended'] {
    this.process.kill(signal);
    return this.ended;
  }

  get #hasEnded(): boolean {
    return this.process.exitCode !== null || this.process.signalCode !== null;
  }
}
