// Reads an image's reference as far as the default pull policy depends on it.

const PATH_PART = /^[a-z0-9]+(?:(?:[._]|__|-+)[a-z0-9]+)*$/;
const HOST_PART = /^(?!-)[a-zA-Z0-9-]+(?<!-)$/;
const DIGEST = /^sha(?:256:[a-f0-9]{64}|384:[a-f0-9]{96}|512:[a-f0-9]{128})$/;
const IMAGE_ID = /^[a-f0-9]{64}$/;
const MAX_NAME_LENGTH = 255;

function isRegistry(text: string): boolean {
  const host = text.replace(/:\d+$/, '');
  return /^\[[a-fA-F0-9:]+\]$/.test(host) || host.split('.').every((part) => HOST_PART.test(part));
}

function isName(name: string): boolean {
  if (name.length > MAX_NAME_LENGTH) return false;
  const parts = name.split('/');
  return parts.every((part, index) => PATH_PART.test(part) || (index === 0 && parts.length > 1 && isRegistry(part)));
}

/** A reference that does not parse has no tag, so it is not the latest. */
function meansLatest(image: string): boolean {
  const at = image.indexOf('@');
  const tagged = at < 0 ? image : image.slice(0, at);
  if (tagged.endsWith(':latest'))
    return isName(tagged.slice(0, -':latest'.length)) && (at < 0 || DIGEST.test(image.slice(at + 1)));
  return at < 0 && image.lastIndexOf(':') <= image.lastIndexOf('/') && !IMAGE_ID.test(image) && isName(image);
}

export function pullPolicyOf(image = ''): string {
  return meansLatest(image) ? 'Always' : 'IfNotPresent';
}
