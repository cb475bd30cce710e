// Installs the package in each way that users do, outside the checkout, and tries what they get.
import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import {
  cpSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { basename, delimiter, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { findTool } from '../packages/testkit/src/programs.js';
import { buildWithoutEngine } from './dockerfile.js';
import { serveFile } from './serve-file.js';
import { root } from './steps.mjs';

const NOT_SOURCE = ['.git', '.turbo', 'dist', 'node_modules'];
/** Besides this machine's: the oldest that comes with a Node that we support, and the newest. */
const NPM_VERSIONS = ['10', 'latest'];

const scratch = mkdtempSync(join(tmpdir(), 'keelguard-package-'));
// `npm run` exports settings that name this checkout.
let env = Object.fromEntries(
  Object.entries(process.env).filter(([key]) => !/^npm_(package|lifecycle|config_local_prefix)/.test(key)),
);

function run(cwd: string, program: string, ...args: string[]): string {
  const { status, stdout, stderr, error } = spawnSync(program, args, { cwd, env, encoding: 'utf8' });
  assert.equal(status, 0, `${program} ${args.join(' ')} failed:\n${error ?? stdout + stderr}`);
  return stdout;
}

function newFolder(name: string): string {
  const folder = join(scratch, name);
  mkdirSync(folder);
  return folder;
}

/** A repository of the work tree as it is now, committed or not, with nothing installed or built. */
function snapshot(): string {
  const folder = newFolder('repository');
  cpSync(root, folder, { recursive: true, filter: (path) => !NOT_SOURCE.includes(basename(path)) });
  run(folder, 'git', 'init', '--quiet');
  run(folder, 'git', 'add', '--all');
  run(
    folder,
    'git',
    '-c',
    'user.name=check',
    '-c',
    'user.email=check@example.com',
    '-c',
    'commit.gpgsign=false',
    'commit',
    '--quiet',
    '-m',
    'Snapshot',
  );
  return folder;
}

function pack(repository: string, name: string): string {
  const folder = newFolder(name);
  run(repository, 'npm', 'pack', '--pack-destination', folder);
  return join(folder, readdirSync(folder)[0] ?? '');
}

function tryProgram(program: string): void {
  assert.match(run(scratch, program, 'check', join(root, 'examples/shop')), /0 errors/);
  const broken = spawnSync(program, ['check', join(root, 'examples/broken')], { cwd: scratch, env, encoding: 'utf8' });
  assert.equal(broken.status, 1);
  assert.match(broken.stdout, /did you mean "replicas"/);
  const input = '{"apiVersion":"cert-manager.io/v1","kind":"Issuer","metadata":{"name":"a"},"spec":{"selfSinged":{}}}';
  assert.match(
    spawnSync(program, ['check', '-'], { env, input, encoding: 'utf8' }).stdout,
    /did you mean "selfSigned"/,
  );
  assert.match(run(scratch, `${program}-webhook`, '--help'), /--failure-policy/);
  assert.match(run(scratch, `${program}-controller`, '--help'), /--allow-git-protocols/);
}

function tryLibrary(project: string): void {
  cpSync(join(root, 'scripts/consumer'), project, { recursive: true });
  run(project, process.execPath, join(root, 'node_modules/typescript/bin/tsc'), '-p', '.');
  assert.equal(run(project, 'node', 'consumer.js'), 'kubernetes/unknown-field team/owner true shop true true\n');
}

function trySchema(project: string): void {
  const shipped = createRequire(join(project, 'package.json')).resolve('keelguard/keelguard.schema.json');
  assert.equal(readFileSync(shipped, 'utf8'), readFileSync(join(root, 'keelguard.schema.json'), 'utf8'));
}

function tryLicenses(installed: string): void {
  for (const file of ['LICENSE', 'NOTICE'])
    assert.equal(readFileSync(join(installed, file), 'utf8'), readFileSync(join(root, file), 'utf8'));
  for (const name of [/^== js-yaml /m, /^== @kubernetes-models\/flux-cd /m])
    assert.match(readFileSync(join(installed, 'dist/THIRD-PARTY-LICENSES.txt'), 'utf8'), name);
}

/** Those of the manual's install lines, so that it is they that are tried. */
function documentedFlags(): string[] {
  const manual = ['README.md', 'docs/ci.md'].map((page) => readFileSync(join(root, page), 'utf8')).join('');
  const flags = new Set([...manual.matchAll(/npm install -g (.*)"\$KEELGUARD"/g)].map(([, given = '']) => given));
  assert.equal(flags.size, 1, 'the install lines of the manual must have the same flags');
  return [...flags].join('').split(' ').filter(Boolean);
}

const INSTALL = ['install', '--no-audit', '--no-fund', ...documentedFlags()];

function tryInstalling(name: string, specifier: string): void {
  const project = newFolder(`${name}-local`);
  writeFileSync(join(project, 'package.json'), '{ "private": true, "type": "module" }');
  run(project, 'npm', ...INSTALL, specifier);
  tryProgram(join(project, 'node_modules/.bin/keelguard'));
  tryLibrary(project);
  trySchema(project);
  tryLicenses(join(project, 'node_modules/keelguard'));
  console.log(`${name}: the programs, the library, its types and the config's schema work`);
  tryInstallingGlobally(name, specifier);
}

function tryInstallingGlobally(name: string, specifier: string): void {
  const prefix = newFolder(`${name}-global`);
  run(scratch, 'npm', ...INSTALL, '--global', '--prefix', prefix, specifier);
  tryProgram(join(prefix, 'bin/keelguard'));
  console.log(`${name}, with -g: the programs work`);
}

/** It comes first on PATH, since a build from git runs npm and npx again, and has a cache in which nothing is installed yet. */
async function tryNpm(version: string, repository: string): Promise<void> {
  const folder = newFolder(`npm-${version}`);
  run(folder, 'npm', 'install', '--prefix', folder, '--no-audit', '--no-fund', `npm@${version}`);
  const before = env;
  env = {
    ...env,
    PATH: join(folder, 'node_modules/.bin') + delimiter + env.PATH,
    npm_config_cache: join(folder, 'cache'),
  };
  const name = `npm-${run(scratch, 'npm', '--version').trim()}`;
  tryInstallingGlobally(`${name}-from-git`, `git+${pathToFileURL(repository)}`);
  tryInstallingGlobally(`${name}-from-url`, await serveFile(pack(repository, `${name}-tarball`)));
  env = before;
}

/** The installed package on the newest Node, where the code that was compiled at build time does not fit. */
async function tryNewestNode(repository: string): Promise<void> {
  const before = env;
  const tarball = pack(repository, 'newest-node-tarball');
  const folder = await findTool('node');
  env = { ...env, PATH: folder + delimiter + env.PATH };
  assert.equal(run(scratch, 'node', '-p', 'process.execPath').trim(), realpathSync(join(folder, 'node')));
  tryInstalling(`node-${run(scratch, 'node', '--version').trim()}`, tarball);
  env = before;
}

function tryImage(repository: string): void {
  const image = buildWithoutEngine(repository, newFolder('image'), env);
  const inImage = (...command: string[]): string =>
    execFileSync('env', command, { cwd: join(image.root, image.workdir), env: image.env, encoding: 'utf8' });
  const manifests = inImage('keelguard', 'install', '--image', 'keelguard');
  const [controller = '', webhook = ''] = [...manifests.matchAll(/command:\s+- (\S+)/g)].map(([, name]) => name);
  tryLicenses(join(image.root, image.workdir));
  assert.deepEqual(image.command, [webhook]);
  assert.deepEqual(image.packages, ['ca-certificates', 'git']);
  assert.equal(image.user, /runAsUser: (\d+)\s+runAsGroup: (\d+)/.exec(manifests)?.slice(1).join(':'));
  assert.match(inImage(webhook, '--help'), /--failure-policy/);
  assert.match(inImage(controller, '--help'), /--allow-git-protocols/);
  console.log("Dockerfile, with no engine: its steps work, and give each Deployment's command");
}

try {
  const repository = snapshot();
  tryInstalling('from-tarball', pack(repository, 'tarball'));
  tryInstalling('from-git', `git+${pathToFileURL(repository)}`);
  for (const version of NPM_VERSIONS) await tryNpm(version, repository);
  await tryNewestNode(repository);
  tryImage(repository);
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
