// A schema location, as kubeconform reads one: where it has the file for a kind.
import { dirname, join, resolve } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { isUrl, withoutCredentials } from '../../delivery/addresses.js';
import { orNothing } from '../../object/attempt.js';
import { groupOf, versionOf } from '../../object/identity.js';
import { listed, show } from '../../object/show.js';
import { didYouMean } from '../../object/suggest.js';
import { UserError } from '../../object/user-error.js';
import { lookAt } from '../disk.js';

export interface KindName {
  apiVersion: string;
  kind: string;
}

const KIND_VARIABLES = ['ResourceKind', 'ResourceAPIVersion', 'Group', 'KindSuffix'];
const VARIABLES = [...KIND_VARIABLES, 'NormalizedKubernetesVersion', 'StrictSuffix'];
const ACTION = /(?:\s*\{\{-\s|\{\{)\s*\$?\.(\w+)\s*(?:\s-\}\}\s*|\}\})/g;
const BY_GROUP = '{{.Group}}/{{.ResourceKind}}_{{.ResourceAPIVersion}}.json';
const FLAT = '{{.ResourceKind}}{{.KindSuffix}}.json';
const BY_RELEASE = `{{.NormalizedKubernetesVersion}}-standalone{{.StrictSuffix}}/${FLAT}`;
const WHOLE_NAME = /(?:json|\.ya?ml)$/;

export class SchemaLocation {
  /** What a finding calls it. */
  readonly name: string;
  /** The real path of the folder that holds all its files. Undefined for a URL. */
  readonly folder: string | undefined;
  readonly #templates: string[];

  /**
   * @param from is the folder that a relative path starts from
   * @throws UserError
   */
  constructor(
    text: string,
    private readonly from: string,
  ) {
    assertTemplate(text);
    const location = /^file:/i.test(text) ? decodedFileUrl(text) : text;
    const isTemplate = location.includes('{{');
    const fixed = isTemplate ? dirname(`${location.slice(0, location.indexOf('{{'))}x`) : location;
    this.name = `the catalogue ${withoutCredentials(fixed === '.' ? location : fixed.replace(/(?<=.)\/+$/, ''))}`;
    if (isUrl(location)) {
      if (!/^https?:\/\//i.test(location) || !URL.canParse(location.replace(ACTION, 'x')))
        throw new UserError(`${show(withoutCredentials(text))} is no http:// or https:// URL`);
      this.#templates = templatesOf(location, false);
      return;
    }
    const found = lookAt(resolve(from, fixed));
    const isFolder = found?.stats.isDirectory() === true;
    if (!found || (!isFolder && (isTemplate || !WHOLE_NAME.test(location))))
      throw new UserError(
        `there is no ${!isTemplate && WHOLE_NAME.test(location) ? 'file or ' : ''}folder ${show(fixed)}`,
      );
    this.folder = isFolder ? found.real : dirname(found.real);
    this.#templates = templatesOf(location, isFolder && !isTemplate);
  }

  get isOneFile(): boolean {
    return this.#templates.every((template) => !template.includes('{{'));
  }

  /** The URLs to try, in order. The kind's names must be safe in a path. */
  addressesOf({ apiVersion, kind }: KindName, kubernetesVersions: readonly string[]): string[] {
    const releases = kubernetesVersions.map((text) =>
      text.replace(/^v?(1\.\d+)(\.\d+)?.*/, (_, minor, patch = '.0') => `v${minor}${patch}`),
    );
    const [group, version] = [groupOf(apiVersion), versionOf(apiVersion)];
    const ofKind = {
      ResourceKind: kind.toLowerCase(),
      ResourceAPIVersion: version,
      Group: group,
      KindSuffix: `-${group.split('.')[0]}-${version}`,
    };
    const choices = [...releases, 'master'].flatMap((NormalizedKubernetesVersion) =>
      ['-strict', ''].map(
        (StrictSuffix): Record<string, string> => ({ ...ofKind, NormalizedKubernetesVersion, StrictSuffix }),
      ),
    );
    const filled = this.#templates.flatMap((template) =>
      choices.map((values) => template.replace(ACTION, (_, name: string) => values[name] ?? '')),
    );
    return [...new Set(filled)].map((one) => (this.folder ? pathToFileURL(resolve(this.from, one)).href : one));
  }
}

function templatesOf(location: string, isFolder: boolean): string[] {
  if (!isFolder && WHOLE_NAME.test(location)) return [location];
  // A server's API may take the file's name in the middle, or a token after it.
  if (/\.ResourceKind\b/.test(location) && /\.(?:json|ya?ml)\b/.test(location)) return [location];
  const [, path = '', query = ''] = isUrl(location) ? (/^([^?]*)(.*)$/s.exec(location) ?? []) : ['', location];
  if (query && WHOLE_NAME.test(path)) return [location];
  const under = (rest: string): string =>
    isUrl(path) ? `${path.replace(/\/+$/, '')}/${rest}${query}` : join(path, rest);
  if (location.includes('{{')) return [under(BY_RELEASE)];
  return [BY_GROUP, BY_RELEASE, ...(isFolder ? [FLAT] : [])].map(under);
}

function decodedFileUrl(text: string): string {
  const path = orNothing(() => fileURLToPath(text));
  if (path === undefined) throw new UserError(`${show(withoutCredentials(text))} names no file of this machine`);
  return path;
}

function assertTemplate(text: string): void {
  if (text.trim() === '') throw new UserError('the location is empty; is a shell variable not set?');
  const choices = listed(
    VARIABLES.map((name) => `{{.${name}}}`),
    'or',
  );
  for (const [, name = ''] of text.matchAll(ACTION)) {
    if (VARIABLES.includes(name)) continue;
    throw new UserError(
      `the template has no variable ${show(name)}${didYouMean(name, VARIABLES) || `; use ${choices}`}`,
    );
  }
  const [stray] = /\{\{(?:.*?\}\}|[^/]*)|\{\s*\.\w+\s*\}+|\}\}/.exec(text.replace(ACTION, '')) ?? [];
  if (stray) throw new UserError(`the template cannot hold ${show(withoutCredentials(stray))}; use ${choices}`);
}
