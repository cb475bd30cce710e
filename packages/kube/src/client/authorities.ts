// Whom to trust where a kubeconfig names no authority. kubectl takes the system's store, which Node passes over by default.
import { readdirSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import tls from 'node:tls';
import type { Environment } from '@keelguard/core/host/process-context';

/** Where Go looks for the store. It takes the first bundle that it can read, and every folder. */
const BUNDLES = [
  '/etc/ssl/certs/ca-certificates.crt',
  '/etc/pki/tls/certs/ca-bundle.crt',
  '/etc/ssl/ca-bundle.pem',
  '/etc/pki/tls/cacert.pem',
  '/etc/pki/ca-trust/extracted/pem/tls-ca-bundle.pem',
  '/etc/ssl/cert.pem',
];
const FOLDERS = ['/etc/ssl/certs', '/etc/pki/tls/certs'];
const CERTIFICATE = /-----BEGIN CERTIFICATE-----[^-]+-----END CERTIFICATE-----/g;

/** Splits a bundle, since Node would stop reading it at a damaged certificate. */
export function pemCertificatesIn(text: string): string[] {
  return text.match(CERTIFICATE) ?? [];
}

/** The certificates of the system's store, and Node's own. */
export function defaultAuthorities({ SSL_CERT_FILE, SSL_CERT_DIR, NODE_EXTRA_CA_CERTS }: Environment): string[] {
  const bundle = (SSL_CERT_FILE ? [SSL_CERT_FILE] : BUNDLES).map(textOf).find(Boolean) ?? '';
  const files = (SSL_CERT_DIR ? SSL_CERT_DIR.split(delimiter) : FOLDERS).flatMap(filesIn);
  const texts = [bundle, ...files.map(textOf), textOf(NODE_EXTRA_CA_CERTS ?? '')];
  return [...new Set([...texts.flatMap(pemCertificatesIn), ...nodesOwn()])];
}

/** The stores of macOS and Windows are no files, and Node reads them from 22.15 on. */
function nodesOwn(): readonly string[] {
  const { getCACertificates } = tls as { getCACertificates?(type: string): string[] };
  const hasStore = ['darwin', 'win32'].includes(process.platform);
  return [...tls.rootCertificates, ...((hasStore && getCACertificates?.('system')) || [])];
}

function textOf(file: string): string {
  try {
    return readFileSync(file, 'utf8');
  } catch {
    return '';
  }
}

function filesIn(folder: string): string[] {
  try {
    return readdirSync(folder).map((name) => join(folder, name));
  } catch {
    return [];
  }
}
