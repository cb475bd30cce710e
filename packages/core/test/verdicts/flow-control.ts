const manifest = (kind, spec, { version = 'v1', ...metadata } = {}) => ({
  apiVersion: `flowcontrol.apiserver.k8s.io/${version}`,
  kind,
  metadata: { name: 'batch', ...metadata },
  spec,
});
const schema = (fields, options) =>
  manifest('FlowSchema', { priorityLevelConfiguration: { name: 'batch' }, ...fields }, options);
const level = (spec, options) => manifest('PriorityLevelConfiguration', spec, options);
const limited = (fields, options) =>
  level({ type: 'Limited', limited: { limitResponse: { type: 'Reject' }, ...fields } }, options);
const queued = (queuing, options) => limited({ limitResponse: { type: 'Queue', queuing } }, options);

const group = (name) => ({ kind: 'Group', group: { name } });
const account = (name, namespace) => ({ kind: 'ServiceAccount', serviceAccount: { name, namespace } });
const resources = { verbs: ['*'], apiGroups: ['*'], resources: ['*'], namespaces: ['*'], clusterScope: true };
const urls = { verbs: ['*'], nonResourceURLs: ['*'] };
const rule = (fields) => ({ subjects: [group('a')], resourceRules: [resources], nonResourceRules: [urls], ...fields });
const withRule = (fields) => schema({ rules: [rule(fields)] });
const mandatory = (name, fields) => schema({ priorityLevelConfiguration: { name }, ...fields }, { name });
const exempt = (fields) =>
  mandatory('exempt', { matchingPrecedence: 1, rules: [rule({ subjects: [group('system:masters')] })], ...fields });
const catchAll = (fields) =>
  mandatory('catch-all', {
    matchingPrecedence: 10000,
    distinguisherMethod: { type: 'ByUser' },
    rules: [rule({ subjects: [group('system:unauthenticated'), group('system:authenticated')] })],
    ...fields,
  });
const catchAllLevel = (fields) => limited({ nominalConcurrencyShares: 5, ...fields }, { name: 'catch-all' });
const KEEP_ZERO = 'flowcontrol.k8s.io/v1beta3-preserve-zero-concurrency-shares';
const SHARES = 'spec.limited.nominalConcurrencyShares';
const at = (prefix, faults) =>
  Object.fromEntries(Object.entries(faults).map(([field, values]) => [`flow-control ${prefix}${field}`, values]));

const inVersion = (version) => [
  {
    name: `a ${version} schema's precedence`,
    build: (matchingPrecedence) => schema({ matchingPrecedence }, { version }),
    accepts: [undefined, 0],
    fills: { 'spec.matchingPrecedence': 1000 },
    refuses: { 'flow-control spec.matchingPrecedence': [-1, 1, 10001] },
  },
  {
    name: `a ${version} level's defaults`,
    build: (queuing) => queued(queuing, { version }),
    accepts: [{}, { queues: 0, handSize: 0, queueLengthLimit: 0 }],
    fills: {
      'spec.limited': {
        nominalConcurrencyShares: 30,
        lendablePercent: 0,
        limitResponse: { type: 'Queue', queuing: { queues: 64, handSize: 8, queueLengthLimit: 50 } },
      },
    },
    refuses: { 'flow-control spec.limited.limitResponse.queuing': [undefined] },
  },
];

export const rows = [
  ...inVersion('v1'),
  ...inVersion('v1beta3').map((row) => ({ ...row, until: 31 })),
  {
    name: 'a schema',
    build: schema,
    accepts: [{ matchingPrecedence: 2, distinguisherMethod: { type: 'ByNamespace' } }, { matchingPrecedence: 10000 }],
    refuses: at('spec.', {
      'priorityLevelConfiguration.name': [null, { name: 'A' }].map((priorityLevelConfiguration) => ({
        priorityLevelConfiguration,
      })),
      'distinguisherMethod.type': [{ distinguisherMethod: {} }, { distinguisherMethod: { type: 'ByGroup' } }],
      'rules[0]': [{ rules: [rule({ resourceRules: [], nonResourceRules: [] })] }],
      'rules[0].subjects': [{ rules: [rule({ subjects: [] })] }],
    }),
  },
  {
    name: 'a subject',
    build: (subject) => withRule({ subjects: [subject] }),
    accepts: [{ kind: 'User', user: { name: 'Any One' } }, account('*', 'a'), account('a.b', 'a')],
    refuses: at('spec.rules[0].subjects[0].', {
      kind: [{}, { kind: 'Role' }],
      user: [{ kind: 'User' }, { ...group('a'), user: {} }],
      group: [{ kind: 'Group' }, { ...account('a', 'a'), group: {} }],
      'group.name': [group('')],
      serviceAccount: [{ kind: 'ServiceAccount' }, { kind: 'User', user: { name: 'a' }, serviceAccount: {} }],
      'serviceAccount.name': [account('', 'a'), account('A', 'a')],
      'serviceAccount.namespace': [account('a', ''), account('a', '*')],
    }),
  },
  {
    name: 'a rule for resources',
    build: (fields) => withRule({ resourceRules: [{ ...resources, ...fields }] }),
    accepts: [{ namespaces: [] }, { verbs: ['get', 'proxy'], resources: [''], namespaces: ['a', 'b'] }],
    refuses: at('spec.rules[0].resourceRules[0].', {
      verbs: [{ verbs: [] }, { verbs: ['*', 'get'] }],
      'verbs[0]': [{ verbs: ['post'] }],
      apiGroups: [{ apiGroups: [] }, { apiGroups: ['', '*'] }],
      resources: [{ resources: [] }, { resources: ['pods', '*'] }],
      namespaces: [{ namespaces: [], clusterScope: false }, { namespaces: ['a', '*'] }],
      'namespaces[0]': [{ namespaces: ['a.b'] }],
    }),
  },
  {
    name: 'a rule for URLs',
    build: (nonResourceURLs) => withRule({ nonResourceRules: [{ verbs: ['get'], nonResourceURLs }] }),
    accepts: [['/', '/*', '/healthz/*', '/a\tb']],
    refuses: at('spec.rules[0].nonResourceRules[0].nonResourceURLs', {
      '': [[], ['*', '/']],
      '[0]': [[''], ['healthz'], ['/a b'], ['/a//b'], ['/a*'], ['/*/a'], ['/*/*']],
    }),
  },
  {
    name: 'a level',
    build: level,
    refuses: at('spec.', {
      type: [{}, { type: 'Open' }, { type: 'Exempt' }],
      limited: [{ type: 'Limited' }],
      exempt: [{ ...limited().spec, exempt: {} }],
    }),
  },
  {
    name: 'a limited level',
    build: limited,
    accepts: [{ nominalConcurrencyShares: 1, lendablePercent: 100, borrowingLimitPercent: 500 }],
    refuses: at('spec.limited.', {
      nominalConcurrencyShares: [{ nominalConcurrencyShares: -1 }],
      lendablePercent: [{ lendablePercent: -1 }, { lendablePercent: 101 }],
      borrowingLimitPercent: [{ borrowingLimitPercent: -1 }],
      'limitResponse.type': [{ limitResponse: null }, { limitResponse: { type: 'Drop' } }],
      'limitResponse.queuing': [{ limitResponse: { type: 'Reject', queuing: {} } }],
    }),
  },
  {
    name: 'queues',
    build: queued,
    accepts: [{ queues: 10_000_000, handSize: 2 }, { queues: 1, handSize: 1 }, { handSize: 10 }, { queues: 181 }],
    refuses: at('spec.limited.limitResponse.queuing.', {
      queues: [{ queues: -1 }, { queues: 10_000_001, handSize: 1 }],
      handSize: [{ handSize: -1 }, { queues: 7 }, { handSize: 11 }, { queues: 182 }],
      queueLengthLimit: [{ queueLengthLimit: -1 }],
    }),
  },
  {
    name: 'no shares in 1.29',
    until: 29,
    build: limited,
    refuses: { [`flow-control ${SHARES}`]: [{ nominalConcurrencyShares: 0 }] },
  },
  { name: 'no shares', since: 30, build: limited, accepts: [{ nominalConcurrencyShares: 0 }], fills: { [SHARES]: 0 } },
  {
    name: 'no shares in v1beta3',
    until: 31,
    build: (fields) => limited(fields, { version: 'v1beta3' }),
    accepts: [{ nominalConcurrencyShares: 0 }],
    fills: { [SHARES]: 30 },
  },
  {
    name: 'the annotation that keeps zero shares',
    since: 30,
    until: 31,
    build: (version) => limited({}, { version, annotations: { [KEEP_ZERO]: '' } }),
    accepts: ['v1beta3'],
    fills: { [SHARES]: 0 },
    refuses: { [`flow-control metadata.annotations[${KEEP_ZERO}]`]: ['v1'] },
  },
  {
    name: 'the schema "exempt"',
    old: exempt(),
    build: exempt,
    accepts: [{}],
    refuses: at('spec.', {
      matchingPrecedence: [{ matchingPrecedence: 2 }],
      distinguisherMethod: [{ distinguisherMethod: { type: 'ByUser' } }],
      rules: [{ rules: [rule()] }],
    }),
  },
  {
    name: 'the schema "catch-all"',
    old: catchAll(),
    build: catchAll,
    accepts: [{}],
    refuses: { 'flow-control spec.distinguisherMethod.type': [{ distinguisherMethod: { type: 'ByNamespace' } }] },
  },
  {
    name: 'the level "exempt"',
    old: level({ type: 'Exempt' }, { name: 'exempt' }),
    build: (fields) => level({ type: 'Exempt', ...fields }, { name: 'exempt' }),
    accepts: [{}, { exempt: { nominalConcurrencyShares: 10, lendablePercent: 100 } }],
    refuses: at('spec.', {
      type: [limited().spec],
      limited: [{ limited: limited().spec.limited }],
      'exempt.nominalConcurrencyShares': [{ exempt: { nominalConcurrencyShares: -1 } }],
      'exempt.lendablePercent': [{ exempt: { lendablePercent: 101 } }],
    }),
  },
  {
    name: 'the level "catch-all"',
    old: catchAllLevel(),
    build: catchAllLevel,
    accepts: [{}],
    refuses: { [`flow-control ${SHARES}`]: [{ nominalConcurrencyShares: 6 }] },
  },
];
