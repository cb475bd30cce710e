import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { generated } from '../../test/generators/choices.js';
import { reportsOn, serversOn } from '../../test/outputs.js';
import { holds, holdsAsync } from '../../test/property.js';
import { crd, testRule } from '../../test/support.js';
import { invalid } from './finding.js';

/** A third of it is a leak too. */
const MARKER = 'Zq7Xw9Jv4Kp2';
const PARTS = /Zq7X|w9Jv|4Kp2|WnE3WHc5|pxN1h3OU|acTdYdzl/i;
const SIGNS = [...',,,!!{}[]"\'#&*|>?@%\\=/ $', '${', ', ', ' #', ':', 'é', '\t'];
const base64 = (text) => Buffer.from(text).toString('base64');

function secretValue({ pick, upTo, oneIn }) {
  const noise = () => upTo(2, () => pick([...SIGNS, 'abc', '42'])).join('');
  const value = pick(['', 'abc', 'abc,']) + noise() + MARKER + noise() + (oneIn(3) ? MARKER : '');
  return oneIn(10) ? value + 'x'.repeat(90) : value;
}

/** As people write it, which is often without the quotes that it needs. */
function scalar(random, value, indent) {
  const block = indent === undefined ? [] : [`|\n${indent}  ${value}\n${indent}  ${secretValue(random)}`];
  return random.pick([value, value, JSON.stringify(value), `'${value}'`, ...block]);
}

/** The first value has the anchor `v`. */
function map(random, keys, indent, encode = (value) => value) {
  const inner = random.oneIn(2) ? `${indent}  ` : undefined;
  const entries = keys.map(
    (key, index) => `${key}: ${index === 0 ? '&v ' : ''}${scalar(random, encode(secretValue(random)), inner)}`,
  );
  return inner ? entries.map((entry) => `\n${inner}${entry}`).join('') : ` {${entries.join(random.pick([', ', ',']))}}`;
}

function metadata({ pick }, indent) {
  const alias = pick(['', '', 'labels: {a: *v}', 'labels: {*v : a}', 'finalizers: [*v]', 'generation: *v', '*v : a']);
  return `${indent}metadata:\n${indent}  name: db\n${indent}  ${alias}`;
}

function secret(random, indent = '') {
  const { pick, oneIn } = random;
  const field = pick(['stringData', 'stringData', 'data']);
  const keys = pick([['password'], ['a', 'b'], ['a', 'a'], ['.dockerconfigjson'], ['tls.crt', 'tls.key']]);
  const data = map(random, keys, indent, field === 'data' && oneIn(2) ? base64 : undefined);
  const type = pick(['Opaque', 'kubernetes.io/tls', 'kubernetes.io/dockerconfigjson', '*v']);
  return `apiVersion: v1\n${indent}kind: Secret\n${indent}${field}:${data}\n${indent}type: ${type}\n${metadata(random, indent)}\n`;
}

const text = { type: 'string' };
const ruled = (schema, ...expressions) => ({
  ...schema,
  'x-kubernetes-validations': expressions.map((messageExpression) => ({ rule: 'false', messageExpression })),
});
const password = { ...text, format: 'password' };
const WIDGET = crd({
  type: 'object',
  properties: {
    login: ruled(
      { type: 'object', properties: { pin: password, word: { ...password, pattern: '^[^#]*$' } } },
      'self.pin',
      'self.pin.upperAscii()',
      'self.pin.substring(2)',
    ),
    template: ruled(
      {
        type: 'object',
        'x-kubernetes-embedded-resource': true,
        properties: {
          type: { ...text, enum: ['Opaque', 'kubernetes.io/tls'] },
          data: { type: 'object', additionalProperties: { ...text, format: 'byte' } },
          stringData: { type: 'object', additionalProperties: text },
        },
      },
      "self.stringData.map(key, key + '=' + self.stringData[key].lowerAscii()).join(' ')",
    ),
  },
});

const WIDGET_TYPE = 'apiVersion: example.com/v1\nkind: Widget\n';
const DOCUMENTS = {
  'a Secret': secret,
  'a List with a Secret': (random) =>
    `apiVersion: v1\nkind: List\nitems:\n- ${secret(random, '  ')}- apiVersion: v1\n  kind: ConfigMap\n${metadata(random, '  ')}\n`,
  'an embedded Secret': (random) =>
    `${WIDGET_TYPE}spec:\n  template:\n    ${secret(random, '    ')}${metadata(random, '')}\n`,
  passwords: (random) =>
    `${WIDGET_TYPE}spec:\n  login:${map(random, ['pin', 'word'], '  ')}\n${metadata(random, '')}\n`,
};

/** A slip of the hand on a line that has a secret, or just above it. */
function damaged(random, sound) {
  const { pick, below, oneIn } = random;
  const lines = sound.split('\n');
  const index = pick(lines.flatMap((line, at) => (PARTS.test(line + lines[at + 1]) ? at : [])));
  const line = lines[index];
  const at = below(line.length + 1);
  const changed = pick([
    line.slice(0, at) + pick(SIGNS) + line.slice(at),
    line.slice(0, at) + line.slice(at + 1),
    line.slice(0, at),
    line.replace(': ', ':'),
    line.replace(/["'](?=[^"']*$)/, ''),
    line.replace(/^ {1,2}/, ''),
    ` ${line}`,
    `${line}\n${line}`,
    `${line}\n${pick(['---', '...'])}`,
  ]);
  return oneIn(3) ? sound : lines.with(index, changed).join('\n');
}

const nosy = testRule({
  id: 'test/nosy',
  checks: [{ group: '', kind: 'Secret' }],
  check: ({ data }, { old }) =>
    Object.entries({ ...old?.data, ...data }).map(([key, value]) =>
      invalid(
        ['data', { key }],
        `${key} is ${value}, or ${JSON.stringify(Buffer.from(`${value}`, 'base64').toString())}`,
      ),
    ),
  claims: ({ data }) => Object.values(data ?? {}).map((value) => ({ key: `${value}`, field: ['data'] })),
});
const failing = testRule({
  id: 'test/failing',
  checks: [{ group: '', kind: 'Secret' }],
  check: ({ data }) => Object.values(data ?? {}).flatMap((value) => JSON.parse(atob(value)) && []),
});
const rules = [nosy, failing];

function expectNoMarker(outputs) {
  for (const [name, output] of Object.entries(outputs)) expect(output, name).not.toMatch(PARTS);
}

describe('no output shows a secret', () => {
  it.each(Object.entries(DOCUMENTS))('of %s, however it is damaged', (_, write) => {
    let concealed = 0;
    const texts = generated((random) => damaged(random, write(random)));
    holds(
      fc.property(texts, (input) => {
        const outputs = reportsOn(input, { crds: WIDGET, rules });
        expectNoMarker(outputs);
        if (outputs.json.includes('(hidden)')) concealed++;
      }),
      500,
    );
    expect(concealed).toBeGreaterThan(50);
  });

  it('at admission and in the audit, whatever a plugin quotes', async () => {
    const stored = (random, name) => ({
      apiVersion: 'v1',
      kind: 'Secret',
      metadata: { name, namespace: 'shop' },
      data: { [random.pick(['a', 'b'])]: base64(secretValue(random)), [MARKER]: random.pick(['', undefined]) },
    });
    const cases = generated((random) => JSON.parse(JSON.stringify([stored(random, 'db'), stored(random, 'db')])));
    await holdsAsync(
      fc.asyncProperty(cases, async ([object, old]) => {
        const others = [{ ...object, metadata: { name: 'copy', namespace: 'shop' } }];
        const outputs = await serversOn(object, { old, others, rules });
        expectNoMarker({ ...outputs, ...reportsOn(object, { existing: [old, ...others], rules }) });
        expect(outputs.validate).toContain('is (hidden)');
        expect(outputs.audit).toContain('(hidden) is also claimed by Secret shop/copy');
      }),
      100,
    );
  });
});
