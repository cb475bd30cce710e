// In these expressions `self` is "x", which also keeps the server from computing a value when it installs the CRD.
import { expressionsRow } from '../cel-rows.js';

const each = (values, test) => values.map((value) => test(`'${value}'`));

export const rows = [
  expressionsRow('Language', {
    hold: [
      '9223372036854775807 - 1 == 9223372036854775806 && 18446744073709551615u / 2u == 9223372036854775807u',
      '-7 / 2 == -3 && -7 % 2 == -1 && 1 < 1.5 && 2u > 1',
      "1 / (size(self) - 1) == 0 || self == 'x'",
      '[0, 1].exists(n, 1 / n == 1) && ![0, 2].all(n, 1 / n == 1)',
      '[1, 2, 3].map(n, n > 1, n * 2) == [4, 6] && [1, 2].exists_one(n, n > 1)',
      '{true: 1, true: 3}[true] == 3 && {1.0: 5}[1.0] == 5',
      "!{'a': dyn(0)}.?a.b.hasValue() && {'a': 1}[?'b'].orValue(2) == 2 && [?optional.none(), 1] == [1]",
      "optional.of(self).optMap(s, size(s)).value() == 1 && !optional.ofNonZeroValue('').hasValue()",
      "has({'a': {'b': 1}}.?a.b) && !has({'a': {'b': 1}}.?c.b)",
      "string(1000000.0) == '1e+06' && string(123456.5) == '123456.5' && string(0.00001) == '1e-05'",
      "double('.5e1') == 5.0 && double('0x1.8p1') == 3.0 && int('+07') == 7 && int(-1.9) == -1 && bool('T')",
      "type(self) == string && type(duration('1s')) == google.protobuf.Duration",
      "'\\uFFFD' < '\\U0001F600' && size('\\U0001F600') == 1",
      "string(duration('1h1.5s')) == '3601.5s' && duration('1.5s').getMilliseconds() == 1500 && string(duration('1ns')) == '0.000000001s'",
      "string(timestamp('2026-03-31T09:30:00.120+02:00')) == '2026-03-31T09:30:00.12+02:00'",
      "timestamp('2026-03-31T01:30:00+02:00').getHours() == 23",
      "timestamp('2026-07-01T00:00:00Z').getHours('Europe/Paris') == 2 && timestamp('2026-01-01T00:00:00Z').getDayOfYear('-00:30') == 364",
      "int(timestamp('1969-12-31T23:59:59.5Z')) == -1",
    ],
    fail: [
      '9223372036854775807 + size(self)',
      'uint(0 - size(self))',
      '[0, 1].exists_one(n, 1 / n == 1)',
      "{'a': 1}[self]",
      '[1][size(self)]',
      'dyn(self) + 1',
      'int(self)',
      "int(' 1' + '')",
      "double('1e999' + '')",
      "duration('1d' + '')",
      "duration('2562048h' + '')",
      'duration(size(self))',
      "timestamp('2026-02-30T00:00:00Z' + '')",
      "timestamp('2026-01-01T00:00:00Z').getHours('Nowhere/City')",
      'optional.none().value()',
    ],
  }),
  expressionsRow('Text', {
    hold: [
      "'a\\U0001F600b'.indexOf('b') == 2 && 'a\\U0001F600b'.charAt(1) == '\\U0001F600' && 'a\\U0001F600b'.substring(2) == 'b'",
      "'abab'.lastIndexOf('ab') == 2 && 'abab'.lastIndexOf('ab', 1) == 0",
      "'a,b,c'.split(',', 2) == ['a', 'b,c'] && 'ab'.split('') == ['a', 'b'] && ''.split(',') == [''] && 'a'.split(',', 0) == []",
      "'aaa'.replace('a', '$&', 2) == '$&$&a' && 'ab'.replace('', '-') == '-a-b-' && 'ab'.replace('', '-', 2) == '-a-b'",
      "'ÀB'.lowerAscii() == 'Àb' && '\\u0085a\\uFEFF '.trim() == 'a\\uFEFF' && ' '.trim() == ''",
      "'ab'.matches('^a\\\\pL\\\\z') && !'a\\n'.matches('^a$') && matches(self, 'x')",
      "'a1 b22'.find('[0-9]+') == '1' && 'a1 b22'.findAll('[0-9]+') == ['1', '22'] && 'a1 b22'.findAll('[0-9]', 2) == ['1', '2']",
      "'baac'.findAll('a*') == ['', 'aa', ''] && '\\U0001F600'.findAll('') == ['', ''] && self.find('y') == ''",
      '[1, 1, 2].isSorted() && ![2, 1].isSorted() && [1.5, 2.0].sum() == 3.5 && [3, 1].min() == 1 && [1u, 2u].max() == 2u',
      "[1, 2, 1].indexOf(1) == 0 && [1, 2, 1].lastIndexOf(1) == 2 && [duration('1s'), duration('1m')].sum() == duration('61s')",
      '[1.5].filter(n, n > 2.0).sum() + 0.5 == 0.5',
      "[duration('1s')].filter(d, false).sum() < duration('1s')",
    ],
    fail: [
      'self.charAt(2)',
      'self.substring(1, 0)',
      "self.indexOf('x', -1)",
      "self.matches(self + '(')",
      '[1].filter(n, n > 1).min()',
    ],
  }),
  expressionsRow('ShortSearch', {
    until: 31,
    hold: ["'ab'.indexOf('c', 1) == -1"],
    fail: ["''.indexOf(self)", "''.lastIndexOf(self)", "self.indexOf('a', 1)"],
  }),
  expressionsRow('ForwardSearch', {
    since: 32,
    until: 33,
    hold: ["''.indexOf(self) == -1", "self.indexOf('a', 1) == -1", "self.lastIndexOf('a', 1) == -1"],
    fail: ["''.lastIndexOf(self)"],
  }),
  expressionsRow('LongSearch', {
    since: 34,
    hold: ["''.indexOf(self) == -1", "''.lastIndexOf(self) == -1", "self.indexOf('a', 1) == -1"],
  }),
  expressionsRow('Lenient', {
    until: 36,
    hold: ["'ab'.indexOf('', 9) == 9", "'ab'.lastIndexOf('', -1) == -1", "dyn(self).orValue('y') == 'x'"],
  }),
  expressionsRow('Strict', {
    since: 37,
    hold: ["'ab'.indexOf('', 9) == 2", "'ab'.lastIndexOf('', 1) == 1", "{'a-b': self}.`a-b` == 'x'"],
    fail: ["'ab'.lastIndexOf('', -1)", "dyn(self).orValue('y')", 'lists.range(-1)'],
  }),
  expressionsRow('LaxLocator', { until: 35, hold: ["url('https://a:1:2').getPort() == '2'"] }),
  expressionsRow('StrictLocator', {
    since: 36,
    hold: ["!isURL('https://a:1:2')", "format.uri().validate('https://a:1:2').hasValue()", "isURL('tcp://a:1:2')"],
    fail: ["url('https://a:1:2')"],
  }),
  expressionsRow('Locator', {
    hold: [
      ...each(
        ['https://example.com', '/path', 'mailto:a@example.com', 'https://[::1]:80/a#b'],
        (url) => `isURL(${url})`,
      ),
      ...each(
        ['', 'example.com', '../a', 'https://a b/', 'https://a:b/', 'https://example.com#top'],
        (url) => `!isURL(${url})`,
      ),
      "url('HTTPS://me:pw@Example.com:80/a').getScheme() == 'https' && url('https://me:pw@Example.com:80/a').getHost() == 'Example.com:80'",
      "url('https://[::1]:80/').getHostname() == '::1' && url('https://[::1]/').getPort() == '' && url('//a/b').getHost() == 'a'",
      "url('https://a/b c/é!').getEscapedPath() == '/b%20c/%C3%A9%21' && url('/a%2fb!#c').getEscapedPath() == '/a%2fb!' && url('mailto:a').getEscapedPath() == ''",
      "url('/?a=1&a=b+c&d&e=%zz&f=1;2&g=%3D=').getQuery() == {'a': ['1', 'b c'], 'd': [''], 'g': ['==']}",
    ],
    fail: ['url(self)', "url('/a?b#%zz')"],
  }),
  expressionsRow('Amount', {
    hold: [
      "quantity('1Gi') == quantity('1024Mi') && quantity('1G').isLessThan(quantity('1Gi')) && quantity('200M').compareTo(quantity('0.2G')) == 0",
      "isQuantity('1e3') && !isQuantity('1K') && !isQuantity(' 1') && !isQuantity('') && sign(quantity('-1m')) == -1",
      "quantity('50k').add(20).sub(quantity('1k')).asInteger() == 49020 && !quantity('500m').add(quantity('500m')).isInteger()",
      ...each(['1', '1.5k', '9e18', '99999999999Ki', '99Ti', '0'], (amount) => `quantity(${amount}).isInteger()`),
      ...each(
        ['1000m', '1.0', '1.5Gi', '100Ti', '1Pi', '10E', '1000000000000000000', '0m'],
        (amount) => `!quantity(${amount}).isInteger()`,
      ),
      "quantity('300m').asApproximateFloat() == 0.3 && quantity('0.3').asApproximateFloat() > 0.3 && quantity('1.5Ki').asApproximateFloat() == 1536.0",
    ],
    fail: ['quantity(self)', "quantity('1000m').asInteger()"],
  }),
  // Older servers give other results for these.
  expressionsRow('Mended', {
    since: 33,
    hold: [
      "'%e'.format([1052.0329]) == '1.052033×10⁰³' && '%e'.format([0.05]) == '5.000000×10⁻⁰²'",
      "cidr('10.0.0.0/8').containsCIDR('10.1.0.0/16') && !cidr('10.0.0.0/16').containsCIDR(cidr('10.0.0.0/8'))",
    ],
  }),
  expressionsRow('Wording', {
    since: 30,
    hold: [
      'sets.contains([1, 2], [2, 2]) && sets.equivalent([1, 2], [2, 1, 1]) && !sets.intersects([1], [2])',
      "'%s=%d%% %x %b'.format([self, 5, 255, true]) == 'x=5% ff 1' && strings.quote('a\"\\n') == '\"a\\\\\"\\\\n\"'",
      "'%.2f %.0f %f'.format([1234.5, 2.5, double('Infinity')]) == '1,234.50 2 ∞' && '%.2f'.format([2.675]) == '2.67'",
      "'%s %s'.format([[self], {'b': 1.5, 'a': 2.0}]) == '[\"x\"] {\"a\":2.000000, \"b\":1.500000}'",
    ],
    fail: ["'%d'.format([dyn(1.5)])"],
  }),
  expressionsRow('Address', {
    since: 31,
    hold: [
      ...each(['10.0.0.1', '::', '2001:DB8::0001', '::1.2.3.4'], (ip) => `isIP(${ip})`),
      ...each(
        ['010.0.0.1', '::ffff:1.2.3.4', '::ffff:102:304', 'fe80::1%eth0', '1.2.3', '::1.2.3.04', '00001::'],
        (ip) => `!isIP(${ip})`,
      ),
      "ip.isCanonical('2001:db8::1') && !ip.isCanonical('2001:DB8::1') && string(ip('1:0:0:2:0:0:0:3')) == '1:0:0:2::3'",
      "ip('::1').family() == 6 && ip('127.1.1.1').isLoopback() && ip('0.0.0.0').isUnspecified() && ip('169.254.1.1').isLinkLocalUnicast()",
      "ip('ff12::1').isLinkLocalMulticast() && !ip('224.0.1.1').isLinkLocalMulticast() && ip('10.0.0.1').isGlobalUnicast() && !ip('255.255.255.255').isGlobalUnicast()",
      "isCIDR('10.0.0.1/8') && !isCIDR('10.0.0.0/08') && !isCIDR('10.0.0.0/33') && !isCIDR('10.0.0.0') && !isCIDR('::ffff:1.2.3.4/120')",
      "cidr('10.0.0.1/8').containsIP('10.9.9.9') && !cidr('::/0').containsIP(ip('10.0.0.1')) && cidr('10.0.0.1/8').masked() == cidr('10.0.0.0/8')",
      "cidr('10.0.0.1/8').ip() == ip('10.0.0.1') && cidr('::1/64').prefixLength() == 64 && string(cidr('::0001/64')) == '::1/64'",
    ],
    fail: ['ip(self)', 'cidr(self)', 'ip.isCanonical(self)', "cidr('10.0.0.0/8').containsIP(self)"],
  }),
  expressionsRow('Shape', {
    since: 32,
    hold: [
      ...Object.entries({
        dns1123Label: ['1-a', 'a.b'],
        dns1123Subdomain: ['a.b', 'a-'],
        dns1035Label: ['a-1', '1-a'],
        qualifiedName: ['a.b/C_d', 'a/b/c'],
        dns1123LabelPrefix: ['a_-', '-'],
        dns1123SubdomainPrefix: ['a.b-', 'a.'],
        dns1035LabelPrefix: ['1-', '1a-'],
        labelValue: ['', 'a/b'],
        uri: ['/a', 'a'],
        uuid: ['123e4567e89b12d3a456426614174000', '123'],
        byte: ['YQ==', 'YQ'],
        date: ['2024-02-29', '2026-02-29'],
        datetime: ['2026-01-01t00:00:00z', '2026-01-01'],
      }).map(
        ([name, [good, bad]]) =>
          `!format.${name}().validate('${good}').hasValue() && format.${name}().validate('${bad}').hasValue()`,
      ),
      "format.named('uuid').hasValue() && !format.named(self).hasValue()",
    ],
  }),
  expressionsRow('Pair', {
    since: 33,
    hold: [
      "[5, 6].all(i, n, n == i + 5) && {'a': 1}.exists(k, n, k == 'a' && n == 1) && [1, 1].existsOne(i, n, i == n)",
      "[5, 6].transformList(i, n, i > 0, n * 2) == [12] && {'a': 1}.transformMap(k, n, n + 1) == {'a': 2}",
      "{'a': 'b'}.transformMapEntry(k, v, {v: k}) == {'b': 'a'}",
      '[1, 2].last().value() == 2 && [1, 2].first().value() == 1 && [optional.of(1), optional.none()].unwrapOpt() == [1]',
    ],
    fail: ['[1, 1].transformMapEntry(i, n, {n: i})'],
  }),
  expressionsRow('Release', {
    since: 34,
    hold: [
      ...each(['1.2.3', '1.2.3-rc.1+007', '0.0.0--'], (version) => `isSemver(${version})`),
      ...each(['v1.2.3', '1.2', '01.2.3', '1.2.3-01', '1.2.3-a..b', '1.2.3+'], (version) => `!isSemver(${version})`),
      "semver('v01.2', true) == semver('1.2.0+build') && !isSemver('1.2-rc', true) && isSemver('1.2.00-rc.1', true) && !isSemver('', true)",
      "semver('1.0.0-2').isLessThan(semver('1.0.0-10')) && semver('1.0.0-10').isLessThan(semver('1.0.0-a')) && semver('1.0.0-a').isLessThan(semver('1.0.0-a.0'))",
      "semver('1.0.0').isGreaterThan(semver('1.0.0-z')) && semver('1.10.0').compareTo(semver('1.9.0')) == 1",
      "semver('1.2.3').major() == 1 && semver('1.2.3').minor() == 2 && semver('1.2.3').patch() == 3",
    ],
    fail: ['semver(self)'],
  }),
  expressionsRow('Sequence', {
    since: 35,
    hold: [
      "['b', self, 'B'].sort() == ['B', 'b', 'x'] && [true, false].sort() == [false, true] && [].sort() == []",
      "['bb', 'a', 'cc', self].sortBy(word, size(word)) == ['a', 'x', 'bb', 'cc']",
      '[dyn(1), dyn(1.0), dyn(2u), dyn(2)].distinct().size() == 2 && [1, 2].reverse() == [2, 1]',
      '[[[1]], [[2], []]].flatten() == [[1], [2], []] && [[[1]], [[2], []]].flatten(5) == [1, 2]',
      '[1, 2, 3].slice(1, 3) == [2, 3] && [1].slice(1, 1) == [] && lists.range(2) == [0, 1]',
    ],
    fail: [
      '[1].slice(0, 2)',
      '[1].slice(-1, 1)',
      '[[1]].flatten(-1)',
      '[dyn(2), dyn(1.0)].sort()',
      '[dyn([1])].sort()',
      '[1, 0].sortBy(n, 1 / n)',
    ],
  }),
  expressionsRow('Range', { since: 35, until: 36, hold: ['lists.range(-1) == []'] }),
];
