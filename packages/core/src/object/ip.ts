const OCTET = '(?:25[0-5]|2[0-4]\\d|1\\d\\d|[1-9]?\\d)';
const IPV4 = new RegExp(`^(?:${OCTET}\\.){3}${OCTET}$`);

export function isIpv4(text: string): boolean {
  return IPV4.test(text);
}

/** The shortest spelling of an IPv6 address, or undefined if the text is none. */
export function canonicalIpv6(text: string): string | undefined {
  const url = `http://[${text}]`;
  return /^[\da-f:.]+$/i.test(text) && URL.canParse(url) ? new URL(url).hostname.slice(1, -1) : undefined;
}

/** Kubernetes' older fields still take leading zeros, and read them as decimal. */
export function withoutLeadingZeros(text: string): string {
  return text.replace(/(?<![\da-f])0+(?=[\da-f])/gi, '');
}
