// The URLs of sources, in all the ways that people spell one.
import { treePath } from './tree.js';

const SCHEME_AND_USER = /^(?:git::)?(?:[a-z][a-z\d+.-]*:\/\/)?(?:[^/]*@)?/i;
const HOST_AND_PATH = /^([^/:]*)(?::\d+(?=\/|$)|:)?\/*(.*)$/s;
/** A password may have a "/" that nobody escaped. A port, or a variable for one, is no password. */
const CREDENTIALS = /(?<=:\/\/)(?:[^/\s]+|[\w.%-]+:(?!\d*\/|\$\{|\{\{)[^\s'"@]+)@/g;
const SECRET_PARAMETER = /(?<=[?&][\w-]*(?:token|key|sig|signature|secret|password|credential|auth)=)[^&\s'"]+/gi;

/** Equal for the HTTPS and SSH addresses of one repository, with or without a user, a port or ".git". */
export function normalUrl(url: string): string {
  return plainUrl(url).toLowerCase();
}

/** The host and the path. */
export function plainUrl(url: string): string {
  const [, host = '', path = ''] = HOST_AND_PATH.exec(url.trim().replace(SCHEME_AND_USER, '')) ?? [];
  // Azure DevOps and Bitbucket Server give SSH and HTTPS other paths.
  return `${host.toLowerCase()}/${path}`
    .replace(/(?:\.git)?\/*$/i, '')
    .replace(/^(?:www|ssh|altssh)\./, '')
    .replace(/^(?:vs-ssh\.visualstudio\.com|dev\.azure\.com)\/v3\//, 'dev.azure.com/')
    .replace(/^([^./]+)\.visualstudio\.com\/(?:defaultcollection\/)?/i, 'dev.azure.com/$1/')
    .replace('/_git/', '/')
    .replace(/^([^/]+)\/scm\/(?=[^/]+\/)/, '$1/');
}

export function isUrl(text: string): boolean {
  return /^(?:[a-z][a-z\d+.-]*:\/\/|[^/\\]+@[^/\\]+:)/i.test(text);
}

/** The folder or the URL that stands for it, by the longest prefix that ends with a whole name. The port breaks a tie. */
export function mirrored(url: string, mirrors: ReadonlyMap<string, string>): string | undefined {
  // A token in the query is for the server that the URL names.
  const [, bare = '', query = ''] = /^([^?#]*)(.*)$/s.exec(url) ?? [];
  const [longest] = [...mirrors]
    .map(([prefix, target]) => ({ prefix: normalUrl(prefix), target, hasPort: portOf(prefix) === portOf(bare) }))
    .filter(({ prefix }) => `${normalUrl(bare)}/`.startsWith(`${prefix}/`))
    .sort((a, b) => b.prefix.length - a.prefix.length || Number(b.hasPort) - Number(a.hasPort));
  // A manifest's URL must not lead out of the mirror.
  const rest =
    longest &&
    treePath(
      plainUrl(bare)
        .slice(longest.prefix.length)
        .replace(/\\|%2f|%5c/gi, '/')
        .replace(/%2e/gi, '.'),
    );
  if (!longest || rest === undefined) return undefined;
  if (!rest) return longest.target;
  const ending = `${/\.git(?=\/*$)/i.exec(bare)?.[0] ?? ''}${withoutCredentials(query) === query ? query : ''}`;
  return `${longest.target.replace(/\/$/, '')}/${rest}${isUrl(longest.target) ? ending : ''}`;
}

export function withoutCredentials(text: string): string {
  return withoutLogin(text).replace(SECRET_PARAMETER, '...');
}

export function withoutLogin(text: string): string {
  return text.replace(CREDENTIALS, '');
}

function portOf(url: string): string | undefined {
  return /^[^/:]*:(\d+)(?:\/|$)/.exec(url.replace(SCHEME_AND_USER, ''))?.[1];
}
