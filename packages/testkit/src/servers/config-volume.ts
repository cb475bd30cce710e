// A ConfigMap's volume, updated as the kubelet does: by swapping a link, and then removing the old files.
import { mkdirSync, renameSync, rmSync, symlinkSync, unlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { FileTree } from '../scratch.js';

export class ConfigVolume {
  #version = 0;
  #names: string[] = [];

  constructor(private readonly folder: string) {}

  update(files: FileTree): void {
    const inFolder = (...path: string[]): string => join(this.folder, ...path);
    const [old, version] = [`..${this.#version}`, `..${++this.#version}`];
    mkdirSync(inFolder(version));
    for (const [name, content] of Object.entries(files)) writeFileSync(inFolder(version, name), content);
    symlinkSync(version, inFolder('..next'));
    renameSync(inFolder('..next'), inFolder('..data'));

    const names = Object.keys(files);
    for (const name of names) if (!this.#names.includes(name)) symlinkSync(join('..data', name), inFolder(name));
    for (const name of this.#names) if (!names.includes(name)) unlinkSync(inFolder(name));
    rmSync(inFolder(old), { recursive: true, force: true });
    this.#names = names;
  }
}
