import { readFileSync } from 'node:fs';

/** Made with `openssl req -x509`; their keys were not kept. */
const pem = (name) => readFileSync(new URL(`../trust-anchors/${name}.crt`, import.meta.url), 'utf8');
const ROOT = pem('authority');

const bundle = (spec, metadata = { name: 'roots' }) => ({
  apiVersion: 'certificates.k8s.io/v1',
  kind: 'ClusterTrustBundle',
  metadata,
  spec: { trustBundle: ROOT, ...spec },
});

export const rows = [
  {
    name: 'a certificate',
    build: (name) => bundle({ trustBundle: pem(name) }),
    accepts: ['authority', 'no-signing-usage'],
    refuses: { 'certificates spec.trustBundle': ['leaf', 'no-constraints', 'negative-serial', 'secp256k1'] },
  },
  {
    name: 'the text of a bundle',
    build: (trustBundle) => bundle({ trustBundle }),
    accepts: [
      `# Ours\n${ROOT}\n# Theirs\n${pem('no-signing-usage')}`,
      ROOT.replaceAll('\n', '\r\n'),
      ROOT.trimEnd(),
      `-----BEGIN A-----\n!\n-----END A-----\n${ROOT}`,
    ],
    refuses: {
      'certificates spec.trustBundle': [
        '',
        btoa(ROOT),
        ROOT + ROOT,
        ROOT + pem('leaf'),
        ROOT.replace('\n', '\nNote: a\n\n'),
        ROOT.replaceAll('CERTIFICATE', 'TRUSTED CERTIFICATE'),
        ROOT.replace(/\n.{64}\n/, '\n'),
        ROOT + '#'.repeat(2 ** 20),
      ],
    },
  },
  {
    name: 'a name and a signer',
    build: ([metadata, signerName]) => bundle({ signerName }, metadata),
    accepts: [
      [{ name: 'a.b' }],
      [{ name: 'example.com:a:b.c' }, 'example.com/a'],
      [{ generateName: 'example.com:a:roots-' }, 'example.com/a'],
    ],
    refuses: {
      'name metadata.name': [
        [{ name: 'example.com:a:b' }],
        ...['roots', 'example.com:a:', 'example.com:a:b:c', 'example.com:b:c'].map((name) => [
          { name },
          'example.com/a',
        ]),
      ],
      'name metadata.generateName': [[{ generateName: 'example.com:a:' }, 'example.com/a']],
      'certificates spec.signerName': [[{ name: 'a:b' }, 'a']],
    },
  },
  {
    name: 'an update',
    old: bundle({}),
    build: bundle,
    accepts: [{ trustBundle: pem('no-signing-usage') }],
    refuses: {
      'certificates spec.trustBundle': [{ trustBundle: pem('leaf') }],
      'immutable spec.signerName, name metadata.name': [{ signerName: 'example.com/a' }],
    },
  },
].map((row) => ({ since: 37, ...row }));
