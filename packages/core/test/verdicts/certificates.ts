import { readFileSync } from 'node:fs';

const CLIENT_SIGNER = 'kubernetes.io/kube-apiserver-client';

/** Made with `openssl req -new`; their keys were not kept. */
const pem = (name) => readFileSync(new URL(`../certificate-requests/${name}.csr`, import.meta.url), 'utf8');
const PEM = pem('ecdsa');
const DER = Buffer.from(PEM.replace(/-----.*-----/g, ''), 'base64');
const wrapped = (der) =>
  `-----BEGIN CERTIFICATE REQUEST-----\n${der.toString('base64')}\n-----END CERTIFICATE REQUEST-----`;

const request = (spec, name = 'web') => ({
  apiVersion: 'certificates.k8s.io/v1',
  kind: 'CertificateSigningRequest',
  metadata: { name },
  spec: { request: btoa(PEM), signerName: 'example.com/a', usages: ['client auth'], ...spec },
});
const withFile = (name) => request({ request: btoa(pem(name)) });

const podRequest = (spec) => ({
  apiVersion: 'certificates.k8s.io/v1',
  kind: 'PodCertificateRequest',
  metadata: { name: 'web' },
  spec: {
    signerName: 'example.com/a',
    podName: 'a',
    podUID: '1',
    serviceAccountName: 'a',
    serviceAccountUID: '2',
    nodeName: 'a',
    nodeUID: '3',
    stubPKCS10Request: DER.toString('base64'),
    ...spec,
  },
});

export const rows = [
  {
    name: 'a key and signature',
    build: withFile,
    accepts: ['ecdsa', 'ed25519', 'rsa-sha1', 'rsa-sha256', 'rsa-pss', 'masters'],
    refuses: { 'certificates spec.request': ['rsa-md5', 'ecdsa-sha224', 'secp256k1', 'rsa-pss-odd-salt'] },
  },
  { name: 'a short key, while allowed', until: 32, build: withFile, accepts: ['rsa-512-bits'] },
  { name: 'a short key', since: 33, build: withFile, refuses: { 'certificates spec.request': ['rsa-512-bits'] } },
  {
    name: 'the text of a request',
    build: (text) => request({ request: btoa(text) }),
    accepts: [
      `A note\n${PEM}More`,
      PEM.replaceAll('\n', ' \r\n'),
      PEM.replace('\n', '\nNote: a\n\n'),
      `-----BEGIN A-----\n!\n-----END A-----\n${PEM}`,
      wrapped(DER),
    ],
    refuses: {
      'certificates spec.request': [
        '',
        btoa(PEM),
        ` ${PEM}`,
        PEM.replaceAll('CERTIFICATE', 'NEW CERTIFICATE'),
        PEM.replace('END CERTIFICATE', 'END'),
        `-----BEGIN A-----\nAAAA\n-----END A-----\n${PEM}`,
        wrapped(Buffer.alloc(0)),
        wrapped(DER.subarray(0, -1)),
        wrapped(Buffer.concat([DER, Buffer.alloc(2)])),
        wrapped(Buffer.from(DER.toString('latin1').replace('web', 'wed'), 'latin1')),
      ],
    },
  },
  {
    name: 'a signer',
    build: (signerName) => request({ signerName }),
    accepts: [CLIENT_SIGNER, `a.b/${'c'.repeat(253)}.${'d'.repeat(253)}`],
    refuses: {
      'certificates spec.signerName': [
        '',
        'example.com',
        'a/b',
        'a.b/c/d',
        'a.b/',
        'a.b/C',
        'a.b./c',
        `${'a'.repeat(64)}.b/c`,
        `a.b/${'c.'.repeat(284)}c`,
        'kubernetes.io/legacy-unknown',
      ],
    },
  },
  {
    name: 'the other fields',
    build: request,
    accepts: [{ expirationSeconds: 600, usages: ['any', 's/mime'] }],
    refuses: {
      'certificates spec.expirationSeconds': [{ expirationSeconds: 0 }, { expirationSeconds: 599 }],
      'certificates spec.usages': [{ usages: [] }],
      'certificates spec.usages[1]': [{ usages: ['any', 'any'] }, { usages: ['any', 'clientAuth'] }],
      'certificates spec.request': [{ signerName: CLIENT_SIGNER, request: btoa(pem('masters')) }],
    },
  },
  {
    name: 'an update, whose spec is ignored',
    old: request({}, 'stored'),
    build: (spec) => request(spec, 'stored'),
    accepts: [{ signerName: 'none', usages: [] }],
    fills: { 'spec.signerName': 'example.com/a' },
  },
  {
    name: "a pod's key",
    since: 37,
    build: (name) => podRequest({ stubPKCS10Request: pem(name).replace(/-----.*-----|\s/g, '') }),
    accepts: ['ecdsa', 'ed25519', 'rsa-3072-bits'],
    fills: { 'spec.maxExpirationSeconds': 86_400 },
    refuses: { 'certificates spec.stubPKCS10Request': ['rsa-sha256', 'secp224r1', 'secp256k1', 'ecdsa-sha224'] },
  },
  {
    name: "the rest of a pod's request",
    since: 37,
    build: podRequest,
    accepts: [
      { maxExpirationSeconds: 3600, unverifiedUserAnnotations: { 'Example.com/A': 'any text' } },
      { maxExpirationSeconds: 91 * 86_400, signerName: 'notkubernetes.io/a' },
    ],
    refuses: {
      'certificates spec.stubPKCS10Request': ['', btoa(PEM)].map((stubPKCS10Request) => ({ stubPKCS10Request })),
      'certificates spec.signerName': [{ signerName: '' }, { signerName: 'a' }],
      'certificates spec.nodeName, certificates spec.podName, certificates spec.serviceAccountName': [
        { nodeName: 'A', podName: '', serviceAccountName: 'a b' },
      ],
      'certificates spec.nodeUID, certificates spec.podUID': [{ nodeUID: '', podUID: '1'.repeat(129) }],
      'certificates spec.unverifiedUserAnnotations[a]': [{ unverifiedUserAnnotations: { a: '' } }],
      'certificates spec.maxExpirationSeconds': [
        { maxExpirationSeconds: 0 },
        { maxExpirationSeconds: 3599 },
        { maxExpirationSeconds: 91 * 86_400 + 1 },
        { maxExpirationSeconds: 86_401, signerName: 'a.kubernetes.io/b' },
      ],
    },
  },
  {
    name: "an update of a pod's request",
    since: 37,
    old: podRequest({}),
    build: podRequest,
    accepts: [{ maxExpirationSeconds: 86_400 }],
    refuses: { 'immutable spec.podName': [{ podName: 'b' }] },
  },
];
