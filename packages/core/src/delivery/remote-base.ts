// The remote bases and charts of a kustomization, as Kustomize reads their URLs.
import type { RemoteChart, RemoteRepository } from './remote.js';
import { treePath } from './tree.js';

const PARTS = /^(?:git::)?((?:ssh|https?):\/\/)?([a-z][a-z\d-]*@)?([^?]*)(?:\?(.*))?$/is;
const GITHUB = /^github\.com[/:]/i;
/** The first that fits tells the repository from the folder in it. */
const SPLITS = [/^(.*?_git\/[^/]*)(.*)$/s, /^(.*?)\/\/(.*)$/s, /^(.*?\.git)(.*)$/s, /^([^/]*\/[^/]*)(.*)$/s];

export interface RemoteBase {
  repository: RemoteRepository;
  folder: string;
}

export function isHttpUrl(text: string): boolean {
  return /^https?:/i.test(text);
}

/** Undefined if it names no folder of a repository on a server. */
export function remoteBaseOf(text: string): RemoteBase | undefined {
  const [, scheme = '', user = '', rest = '', query = ''] = PARTS.exec(text) ?? [];
  const isGitHub = GITHUB.test(rest);
  if (!scheme && !user && !isGitHub) return undefined;
  const [, host, path = ''] = (scheme ? /^([^/]*\/)(.*)$/s : /^([^/:]+[/:])(.*)$/s).exec(rest) ?? [];
  const [, name, inner = ''] = SPLITS.map((split) => split.exec(path)).find(Boolean) ?? [];
  const folder = treePath(inner);
  if (!host || !name || folder === undefined) return undefined;
  const isSsh = user !== '' || /^ssh/i.test(scheme);
  const server = isGitHub ? (isSsh ? `${user}github.com:` : 'https://github.com/') : scheme.toLowerCase() + user + host;
  const parameters = new URLSearchParams(query);
  const ref = parameters.get('ref') || parameters.get('version');
  const hasSubmodules = !/^(?:0|f|false)$/i.test(parameters.get('submodules') ?? '');
  return {
    repository: {
      kind: 'git',
      url: server + name,
      revision: ref ? { kind: 'name', text: ref } : undefined,
      hasSubmodules,
    },
    folder,
  };
}

/** @param isDevel lets a prerelease be the newest version */
export function inflatedRemoteOf(url: string, name: string, version: string, isDevel: boolean): RemoteChart {
  return { kind: 'chart', url, name, version: version || (isDevel ? '>0.0.0-0' : '') };
}
