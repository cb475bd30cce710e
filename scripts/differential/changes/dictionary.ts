// Values at the edges of the syntaxes that Kubernetes knows.
import type { Json } from '../../../packages/core/src/object/json.js';

const words = (text: string): string[] => text.trim().split(/\s+/);

export const ORDINARY_STRINGS = words('alpha beta web data-1 example.com example.com/thing /data 10s 1 Alpha');

export const BY_FORMAT: Record<string, string[]> = {
  byte: ['aGVsbG8=', 'd29ybGQh'],
  'date-time': ['2030-01-02T03:04:05Z', '2030-01-02T03:04:05.000000Z', '2021-06-07T08:09:10.123456+02:00'],
  date: ['2030-01-02'],
  duration: ['90s', '1h30m'],
  ipv4: ['192.0.2.7'],
  ipv6: ['2001:db8::7'],
  cidr: ['192.0.2.0/24'],
  hostname: ['shop.example.com'],
  uri: ['https://example.com/path'],
  email: ['team@example.com'],
  uuid: ['3f2b8c1e-7a4d-4e6f-9b0a-1c2d3e4f5a6b'],
};

const NAMES = [
  ...words(`UPPER mixedCase under_score a.b a..b .a a. -a a- _a 1a 123 0 a a--b a:b a,b a=b a@b a%b a+b a~b a$b . .. *
    naïve 日本語 default kube-system system:thing system-thing None none true null All $(VAR) {{x}}`),
  ...['two words', ' ', ' lead', 'trail ', 'line\nbreak', 'tab\there', 'end\n'],
];
const QUALIFIED =
  words(`a/b a/b/c /a a/ example.com/name Example.com/name example.com/Name_1 example.com/ example.com/-a
  kubernetes.io/name k8s.io/name node.kubernetes.io/name requests.example.com/name example.com/* */* */status pods/*`);
const PATHS =
  words(`/ // /abs /abs/ rel/path ./here ../up a/../b /a/../b a/.. ..data a/..b /a//b /a/./b /a/. /a%2fb /a* /a(b
  /a:b c:\\data \\\\.\\pipe\\name a\\..\\b /proc /dev`);
const HOSTS = words(`*.example.com *example.com a.*.com *.* *.com example.com. EXAMPLE.com example.com:80 localhost
  a_b.example.com xn--bcher-kva.example 1.example.com`);
const ADDRESSES =
  words(`192.0.2.1 192.0.02.1 010.0.0.1 192.0.2 192.0.2.256 0.0.0.0 127.0.0.1 169.254.0.9 224.0.0.1 239.1.1.1
  255.255.255.255 2001:db8::1 2001:DB8::1 2001:db8:0:0::1 2001:0db8::1 :: ::1 fe80::1 fe80::1%eth0 ff02::1 ::ffff:192.0.2.1
  [2001:db8::1] 192.0.2.1:80 10.96.0.77`);
const RANGES =
  words(`192.0.2.0/24 192.0.2.1/24 192.0.02.0/24 192.0.2.0/024 192.0.2.0/33 192.0.2.0/32 192.0.2.0/ 0.0.0.0/0
  10.0.0.0/8 10.1.0.0/16 2001:db8::/64 2001:DB8::/64 2001:db8::1/64 2001:db8::/129 ::/0 ::ffff:192.0.2.0/120`);
const URLS = words(`https://example.invalid http://example.invalid https:// https://user:pw@example.invalid
  https://example.invalid/?q=1 https://example.invalid/#part https://example.invalid:99999 https://[::1 ://x example.invalid/x`);
const PERCENTAGES = words('0% 1% 50% 100% 101% 200% -1% +5% 1.5% 05% % 5%% 99999999999%');
const DURATIONS = words('0s 1s -1s 1.5h 1d 1w 100ms 1h1 1H 9999999h P1D');
const TIMES = words(`2030-01-02 2030-01-02T03:04:05 2030-01-02T03:04:05Z 2030-01-02t03:04:05z 2030-02-30T00:00:00Z
  2030-01-02T24:00:00Z 2030-01-02T03:04:05.123456Z 0001-01-01T00:00:00Z 1970-01-01T00:00:00.000000Z`);
const SCHEDULES = [
  ...['* * * *', '* * * * * *', '60 * * * *', '*/0 * * * *', '5-1 * * * *', '0 0 0 * *', '0 0 ? JAN mon', '0 0 * * 7'],
  ...['@daily', '@every 1h', '@every x', '@reboot', 'TZ=UTC 0 * * * *', 'CRON_TZ=UTC 0 * * * *', '0 0 L * *'],
];
const ZONES = words('UTC utc Local Etc/GMT+1 europe/paris Mars/Base EST +02:00 America/Argentina/Salta');
const EXPRESSIONS = [
  ...['true', '1', "'text'", 'null', '1 +', 'missing.field', 'self.missing', 'self == oldSelf', 'size(self) > 0'],
  ...["1 == 'a'", '[1].all(x, x > 0)', "[1, 'a'].size() > 0", "'a'.matches('(')", 'object.spec.x', 'params.x == 1'],
  ...[
    "authorizer.path('/').check('get').allowed()",
    'variables.missing',
    'request.missing',
    "duration('x') > duration('1s')",
  ],
];
const FIELD_PATHS =
  words(`metadata.name metadata.uid metadata.labels metadata.annotations metadata.labels['a'] metadata.labels['-']
  metadata.annotations['A/b'] metadata.name['a'] spec.nodeName spec.host status.podIPs status.hostIPs status.phase limits.cpu
  requests.hugepages-2Mi limits.storage .spec .spec.missing .status.x .spec[0] .metadata.name`);

export const ANY_FIELD_STRINGS = [NAMES, NAMES, NAMES, QUALIFIED, PATHS, HOSTS, ADDRESSES, RANGES, URLS, PERCENTAGES];

/** Tested against a field's name, its format and its value, to find the syntax that it is likely to have. */
export const RELATED_STRINGS: [RegExp, string[]][] = [
  [/cidr|range|except|\d\/\d+$/i, RANGES],
  [/IPs?\b|\bip|address|nameserver|\d+\.\d+\.\d+|::/, ADDRESSES],
  [/host|domain|search|externalName|\.(com|io)$/i, HOSTS],
  [/path|dir| \//i, PATHS],
  [/fieldPath|jsonPath|ReplicasPath|^resource /, FIELD_PATHS],
  [/ur[li]\b|:\/\//i, URLS],
  [/key|resource|finalizer|\w\/\w/i, QUALIFIED],
  [/%$/, PERCENTAGES],
  [/duration| \d+[smh]$/i, DURATIONS],
  [/date|\d{4}-\d\d-/, TIMES],
  [/^schedule /, SCHEDULES],
  [/^timeZone /, ZONES],
  [/^rule |expression /i, EXPRESSIONS],
  [/^pattern /, ['(', '[a', '(?=a)', '\\1', 'a{1001}', '\\p{L}+', '(?i)a', 'a**']],
  [/ byte /, ['aGVsbG8', 'aGVsbG8=', 'e30=', 'bnVsbA==', 'W10=', 'a-_b', 'aGVs\nbG8=']],
];

export const LENGTHS = [15, 16, 52, 53, 58, 59, 63, 64, 128, 129, 253, 254, 256, 257, 317, 318, 1024, 1025, 4097];
export const COUNTS = [3, 4, 5, 9, 17, 21, 33, 65, 101, 129, 257, 1001];

export const INTEGERS: Json[] = [
  ...[0, 0, 0, -1, -1, -1, 1, 1, 2, 100, 101, 255, 256, 511, 512, 599, 600, 1000, 10001, 65535, 65536, 86401, 100001],
  ...[1e9, 1e9 + 1, 2 ** 31 - 1, -(2 ** 31)],
];
export const WIDE_INTEGERS: Json[] = [2 ** 31, 2 ** 32, 2 ** 32 + 1, 2n ** 53n + 1n, 2n ** 63n - 1n, -(2n ** 63n)];

export const QUANTITIES: Json[] = [
  ...words('0 -1 -1Mi 1m 1n 0.5 1500m 1.5Gi 3Mi 1k 1e3 1E 1Ei 100Ei 999Ti +1 .5 5. 1K 1mi 1GB'),
  ...[0, -1, 0.1, 2, 1e6],
];
export const INT_OR_STRINGS: Json[] = [
  ...PERCENTAGES,
  ...words('0 80 http HTTP a--b -a a_b fifteen-letters sixteen-letters1'),
  ...[0, 0, -1, 1, 100, 65535, 65536, 2 ** 31 - 1],
];

export const ODD_KEYS = [...NAMES, ...QUALIFIED, '', 'k'.repeat(63), 'k'.repeat(64), 'k'.repeat(253), 'k'.repeat(254)];
export const RESOURCE_NAMES =
  words(`cpu memory storage ephemeral-storage pods gpu hugepages-2Mi hugepages-1Gi hugepages-x
  hugepages-0 example.com/gpu kubernetes.io/thing requests.cpu limits.memory requests.storage requests.example.com/gpu
  requests.hugepages-2Mi count/pods services services.nodeports attachable-volumes-x CPU`);

/** Keys that the server reads, each with values that it accepts and values that it does not. */
export const KNOWN_ANNOTATIONS: [key: string, values: string[]][] = [
  ['kubernetes.io/config.mirror', ['hash', '']],
  ['controller.kubernetes.io/pod-deletion-cost', ['5', '-5', '+5', '05', 'x', '', '2147483648']],
  [
    'seccomp.security.alpha.kubernetes.io/pod',
    words('runtime/default docker/default unconfined localhost/a localhost/../a x'),
  ],
  ['container.seccomp.security.alpha.kubernetes.io/app', words('runtime/default unconfined localhost//a x')],
  ['container.apparmor.security.beta.kubernetes.io/app', ['runtime/default', 'unconfined', 'localhost/a', 'x', '']],
  ['container.apparmor.security.beta.kubernetes.io/absent', ['runtime/default']],
  ['scheduler.alpha.kubernetes.io/tolerations', ['[]', '{', '[{"key":"a","operator":"Exists"}]', '[{"operator":"x"}]']],
  ['scheduler.alpha.kubernetes.io/taints', ['[]', '{', '[{"key":"a","effect":"NoSchedule"}]', '[{"key":"a"}]']],
  ['scheduler.alpha.kubernetes.io/preferAvoidPods', ['{}', '{', '{"preferAvoidPods":[{}]}']],
  ['scheduler.alpha.kubernetes.io/critical-pod', ['']],
  [
    'service.beta.kubernetes.io/load-balancer-source-ranges',
    ['192.0.2.0/24', '192.0.2.0/24, 10.0.0.0/8', 'x', '', ' '],
  ],
  ['service.kubernetes.io/topology-mode', ['Auto', 'Disabled']],
  ['service.kubernetes.io/topology-aware-hints', ['Auto', 'auto', 'Disabled']],
  ['kubernetes.io/ingress.class', ['public', 'other', '']],
  ['ingressclass.kubernetes.io/is-default-class', ['true', 'x']],
  ['volume.beta.kubernetes.io/storage-class', ['fast', 'other', '']],
  ['volume.beta.kubernetes.io/mount-options', ['ro']],
  ['kubernetes.io/service-account.name', ['builder', '']],
  ['kubernetes.io/enforce-mountable-secrets', ['true']],
  ['deprecated.daemonset.template.generation', ['1', '-1', 'x']],
  ['api-approved.kubernetes.io', ['https://example.invalid/1', 'unapproved', 'x', '']],
  ['apf.kubernetes.io/autoupdate-spec', ['true', 'x']],
  ['autoscaling.alpha.kubernetes.io/metrics', ['[]', '{', '[{"type":"Pods"}]']],
  ['autoscaling.alpha.kubernetes.io/behavior', ['{}', '{', '{"ScaleUp":{"Policies":[]}}']],
  ['endpoints.kubernetes.io/over-capacity', ['truncated']],
  ['example.com/large', ['x'.repeat(2 ** 18 - 1000), 'x'.repeat(2 ** 18)]],
];
export const KNOWN_LABELS: [key: string, values: string[]][] = [
  ['pod-security.kubernetes.io/enforce', ['baseline', 'restricted', 'strict', '']],
  ['pod-security.kubernetes.io/warn-version', ['latest', 'v1.29', '1.29', 'v2.0']],
  ['pod-security.kubernetes.io/other', ['baseline']],
  ['kubernetes.io/metadata.name', ['other']],
  ['beta.kubernetes.io/os', ['linux']],
  ['kubernetes.io/os', ['linux', 'windows']],
  ['job-name', ['other']],
  ['controller-uid', ['other']],
  ['batch.kubernetes.io/job-name', ['other']],
  ['batch.kubernetes.io/controller-uid', ['other']],
];
