// HTTPS_PROXY and NO_PROXY as kubectl reads them. proxy-from-env knows no CIDR ranges, and takes `example.com` for that host alone.
import { BlockList, isIP } from 'node:net';
import type { Environment } from '@keelguard/core/host/process-context';

const DEFAULT_PORTS: Record<string, number> = { 'http:': 80, 'https:': 443, 'socks5:': 1080, 'socks5h:': 1080 };

export function portOf(url: URL): number {
  return Number(url.port) || (DEFAULT_PORTS[url.protocol] ?? 0);
}

export function hostOf(url: URL): string {
  return url.hostname.replace(/^\[|\]$/g, '');
}

export function isLoopback(host: string): boolean {
  return host === 'localhost' || host === '::1' || (isIP(host) === 4 && host.startsWith('127.'));
}

export function proxyFromEnvironment(server: URL, env: Environment): string | undefined {
  const read = (name: string): string => env[name] || env[name.toLowerCase()] || '';
  const proxy = read(server.protocol === 'https:' ? 'HTTPS_PROXY' : 'HTTP_PROXY');
  const host = hostOf(server);
  const port = String(portOf(server));
  const exceptions = read('NO_PROXY').toLowerCase().split(',');
  if (!proxy || isLoopback(host) || exceptions.some((entry) => covers(entry.trim(), host, port))) return undefined;
  return proxy.includes('://') ? proxy : `http://${proxy}`;
}

function covers(entry: string, host: string, port: string): boolean {
  if (entry === '*' || entry === host) return true;
  const [, network = '', bits] = /^(.+)\/(\d+)$/.exec(entry) ?? [];
  if (bits) return isInNetwork(host, network, Number(bits));
  const [, name = entry, onlyPort = port] = /^\[?(.*?)\]?:(\d+)$/.exec(entry) ?? [];
  const domain = name.replace(/^\*(?=\.)/, '');
  if (domain === '' || onlyPort !== port) return false;
  return domain === host || (!isIP(host) && host.endsWith(domain.startsWith('.') ? domain : `.${domain}`));
}

function isInNetwork(host: string, network: string, bits: number): boolean {
  const version = isIP(network);
  if (version === 0 || version !== isIP(host) || bits > (version === 4 ? 32 : 128)) return false;
  const family = version === 4 ? 'ipv4' : 'ipv6';
  const list = new BlockList();
  list.addSubnet(network, bits, family);
  return list.check(host, family);
}
