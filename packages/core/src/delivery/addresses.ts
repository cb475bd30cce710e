// The URLs of sources, in all the ways that people spell one.

const SCHEME_AND_USER = /^(?:git::)?(?:[a-z][a-z\d+.-]*:\/\/)?(?:[^/]*@)?/i;
const CREDENTIALS = /(?<=:\/\/)[^/\s]+@/g;

/** Equal for the HTTPS and SSH addresses of one repository, with or without a user, a port or ".git". */
export function normalUrl(url: string): string {
  const [, host = '', path = ''] =
    /^([^/:]*)(?::\d+(?=\/)|:)?\/*(.*)$/s.exec(url.trim().replace(SCHEME_AND_USER, '')) ?? [];
  const plain = `${host}/${path}`
    .toLowerCase()
    .replace(/\/+$/, '')
    .replace(/\.git$/, '');
  return plain
    .replace(/^(?:www|ssh|altssh)\./, '')
    .replace(/^(?:vs-ssh\.visualstudio\.com|dev\.azure\.com)\/v3\//, 'dev.azure.com/')
    .replace(/^([^./]+)\.visualstudio\.com\/(?:defaultcollection\/)?/, 'dev.azure.com/$1/')
    .replace('/_git/', '/')
    .replace(/^([^/]+)\/scm\//, '$1/');
}

export function withoutCredentials(text: string): string {
  return text.replace(CREDENTIALS, '');
}
