import { as, below, pod } from '../pods.js';

const gates = { ClusterTrustBundle: true, ClusterTrustBundleProjection: true };
const bothGates = { ...gates, PodCertificateRequest: true };
const projecting = (...sources) => pod({ volumes: [{ name: 'identity', projected: { sources } }] });
const signerName = 'example.com/signer';
const bundle = (fields) => ({ clusterTrustBundle: { path: 'roots.pem', ...fields } });
const certificate = (fields) => ({ podCertificate: { signerName, keyType: 'ED25519', keyPath: 'key.pem', ...fields } });
const SOURCES = 'spec.volumes[0].projected.sources';
const DAY = 86_400;

export const rows = [
  {
    name: 'a trust bundle',
    gates,
    build: (fields) => projecting(bundle(fields)),
    accepts: [
      ...as('name', 'roots', 'example.com:signer:roots', 'Any Signer:roots', '::roots'),
      { signerName },
      { signerName, labelSelector: { matchLabels: { live: 'yes' } }, optional: true },
    ],
    refuses: {
      ...below(`volumes ${SOURCES}[0].clusterTrustBundle`, {
        '': [{}],
        '.name': as('name', '', 'Roots', ':roots', 'example.com:signer:', 'example.com/signer'),
        '.signerName': [...as('signerName', '', 'signer', 'example/signer'), { name: 'roots', signerName }],
        '.labelSelector': [{ name: 'roots', labelSelector: {} }],
        '.path': ['', '/roots', '..roots'].map((path) => ({ signerName, path })),
      }),
      [`selector ${SOURCES}[0].clusterTrustBundle.labelSelector.matchLabels`]: [
        { signerName, labelSelector: { matchLabels: { a: '-' } } },
      ],
    },
  },
  {
    name: "a pod's certificate",
    since: 34,
    gates: { PodCertificateRequest: true },
    build: (fields) => projecting(certificate(fields)),
    accepts: [
      { keyType: 'RSA3072', keyPath: '', credentialBundlePath: 'a/b' },
      ...as('maxExpirationSeconds', 3600, 91 * DAY),
      { signerName: 'kubernetes.io/pods', maxExpirationSeconds: DAY },
      { signerName: 'notkubernetes.io/pods', maxExpirationSeconds: DAY + 1 },
    ],
    refuses: below(`volumes ${SOURCES}[0].podCertificate`, {
      '': as('keyPath', ''),
      '.signerName': as('signerName', '', 'signer'),
      '.keyType': as('keyType', '', 'RSA2048'),
      '.keyPath': [{ keyPath: '../key' }, { credentialBundlePath: 'key.pem' }],
      '.credentialBundlePath': as('credentialBundlePath', '/a'),
      '.certificateChainPath': as('certificateChainPath', '..a', 'key.pem'),
      '.maxExpirationSeconds': [
        ...as('maxExpirationSeconds', 0, 3599, 91 * DAY + 1),
        { signerName: 'a.kubernetes.io/pods', maxExpirationSeconds: DAY + 1 },
      ],
    }),
  },
  {
    name: "a certificate's annotations",
    since: 35,
    gates: { PodCertificateRequest: true },
    build: (key) => projecting(certificate({ userAnnotations: { [key]: 'any text' } })),
    accepts: ['example.com/purpose', 'Example.com/Purpose'],
    refuses: below(`volumes ${SOURCES}[0].podCertificate.userAnnotations`, { '': ['a/b c'], '[purpose]': ['purpose'] }),
  },
  {
    name: 'certificates among other sources',
    since: 34,
    gates: bothGates,
    build: (sources) => projecting(...sources),
    accepts: [[bundle({ signerName }), certificate()]],
    refuses: below(`volumes ${SOURCES}`, {
      '[0].podCertificate': [[{ ...bundle({ signerName }), ...certificate() }]],
      '[1].clusterTrustBundle.path': [[certificate(), bundle({ signerName, path: 'key.pem' })]],
    }),
    warns: {
      [`dubious ${SOURCES}[1].podCertificate.keyPath`]: [
        [bundle({ signerName }), certificate({ keyPath: 'roots.pem/key' })],
      ],
    },
  },
  {
    name: 'certificates that are dropped',
    since: 34,
    until: 36,
    build: (source) => projecting({ configMap: { name: 'a' }, ...source }),
    drops: below(`${SOURCES}[0].`, { clusterTrustBundle: [bundle()], podCertificate: as('podCertificate', {}) }),
  },
];
