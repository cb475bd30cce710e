import { createSelfSigned } from '@keelguard/testkit';

const of =
  (kind, base = {}, name = 'settings') =>
  (fields) => ({ apiVersion: 'v1', kind, metadata: { name }, ...base, ...fields });
const updating = (build) => ({ old: build({}), build });
const typed = (type) => (stringData) => of('Secret')({ type: `kubernetes.io/${type}`, stringData });
const base64 = (text) => Buffer.from(text).toString('base64');
const HALF = 'é'.repeat(256 * 1024);
const [pair, otherPair] = await Promise.all([createSelfSigned('CN=example'), createSelfSigned('CN=example')]);

export const rows = [
  {
    name: 'a ConfigMap',
    build: of('ConfigMap'),
    accepts: [
      {},
      { data: { '.a_B-1..': '', ['a'.repeat(253)]: '' } },
      { data: { a: HALF }, binaryData: { b: `${base64(HALF)}\n` } },
    ],
    refuses: {
      'data data[a/b]': [{ data: { 'a/b': '' } }],
      'data binaryData[..a]': [{ binaryData: { '..a': '' } }],
      'data data[a]': [{ data: { a: '' }, binaryData: { a: '' } }],
      'data data': [{ data: { a: HALF, c: 'c' }, binaryData: { b: base64(HALF) } }],
    },
  },
  {
    name: 'an update of a ConfigMap',
    ...updating(of('ConfigMap', { data: { a: 'a' }, immutable: false }, 'mutable')),
    accepts: [{ data: { b: 'b' }, immutable: true }],
  },
  {
    name: 'an update of an immutable ConfigMap',
    ...updating(of('ConfigMap', { data: { a: 'a', b: 'b' }, binaryData: { c: 'YWJj' }, immutable: true }, 'frozen')),
    accepts: [{ metadata: { name: 'frozen', labels: { a: 'b' } }, binaryData: { c: 'YW\nJj' } }],
    refuses: {
      'immutable immutable': [{ immutable: false }, { immutable: undefined }],
      'immutable data[a]': [{ data: { a: 'b', b: 'b' } }, { data: { b: 'b' } }],
      'immutable binaryData[d]': [{ binaryData: { c: 'YWJj', d: '' } }],
    },
  },
  {
    name: 'a Secret',
    build: of('Secret'),
    accepts: [{ data: { a: base64('a') } }, { data: { a: base64(HALF + HALF + HALF) }, stringData: { a: 'a' } }],
    fills: { type: 'Opaque', 'data.a': base64('a') },
    refuses: {
      'data data[a b]': [{ data: { 'a b': '' } }, { stringData: { 'a b': '' } }],
      'data data': [{ stringData: { a: HALF, b: HALF, c: 'c' } }],
    },
  },
  {
    name: "a registry's credentials",
    build: (text) => typed('dockerconfigjson')({ '.dockerconfigjson': text }),
    accepts: ['{}', ' null '],
    refuses: {
      'data data[.dockerconfigjson]': [undefined, '', '[]', '{a: 1}', '\uFEFF{}'],
    },
  },
  {
    name: 'the other types',
    build: of('Secret'),
    accepts: [
      { type: 'any text' },
      { type: 'kubernetes.io/basic-auth', data: { password: '' } },
      { type: 'kubernetes.io/dockercfg', data: { '.dockercfg': base64('{}') } },
      { type: 'kubernetes.io/ssh-auth', stringData: { 'ssh-privatekey': 'a' } },
      {
        type: 'kubernetes.io/service-account-token',
        metadata: { name: 'a', annotations: { 'kubernetes.io/service-account.name': 'a' } },
      },
    ],
    refuses: {
      'data data[username]': [{ type: 'kubernetes.io/basic-auth' }],
      'data data[.dockercfg]': [{ type: 'kubernetes.io/dockercfg', data: { '.dockercfg': base64('1') } }],
      'data data[ssh-privatekey]': [undefined, { 'ssh-privatekey': '' }].map((data) => ({
        type: 'kubernetes.io/ssh-auth',
        data,
      })),
      'data metadata.annotations[kubernetes.io/service-account.name]': [
        { type: 'kubernetes.io/service-account-token' },
      ],
    },
  },
  {
    name: 'a certificate and its key',
    build: ([cert, key]) => typed('tls')({ 'tls.crt': cert, 'tls.key': key }),
    accepts: [
      [pair.certificate, pair.key],
      [[pair.key, pair.certificate, otherPair.certificate].join('\n'), `${pair.certificate}\n${pair.key}`],
    ],
    warns: {
      'dubious data[tls.crt]': [
        ['', ''],
        [pair.key, pair.certificate],
      ],
      'dubious data[tls.key]': [
        [pair.certificate, 'a'],
        [pair.certificate, otherPair.key],
      ],
    },
    refuses: { 'data data[tls.crt], data data[tls.key]': [[]] },
  },
  {
    name: 'an update of an immutable Secret',
    ...updating(of('Secret', { data: { a: base64('a') }, immutable: true }, 'frozen')),
    accepts: [{ type: 'Opaque' }, { data: undefined, stringData: { a: 'a' } }],
    refuses: {
      'immutable type': [{ type: 'other' }],
      'immutable data[a]': [{ stringData: { a: 'b' } }],
      'immutable immutable': [{ immutable: false }],
    },
  },
];
