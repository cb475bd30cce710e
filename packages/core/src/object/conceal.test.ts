import { describe, expect, it } from 'vitest';
import { reportsOn, serversOn } from '../../test/outputs.js';
import { crd, findingsOf, testRule, widget } from '../../test/support.js';
import { check } from '../workflows/check/check-text.js';
import { invalid } from './finding.js';

const secret = (rest, metadata = '') => `apiVersion: v1\nkind: Secret\n${rest}\nmetadata:\n  name: db\n${metadata}`;
const said = (manifests, options = {}) =>
  findingsOf(manifests, options).map(({ field, message }) => `${field}: ${message}`);
const everything = (text, options = {}) => Object.values(reportsOn(text, options)).join('\n');

const text = { type: 'string' };
const login = (...rules) =>
  crd({
    type: 'object',
    properties: { user: text, pin: { ...text, format: 'password' } },
    'x-kubernetes-validations': rules.map((rule) => ({ rule: 'false', ...rule })),
  });

describe('what is concealed', () => {
  it('is the tail of an unquoted value, with its place and the remedy', () => {
    expect(findingsOf(secret('stringData: {password: abc,S3cr3t!Tail}'))).toMatchObject([
      {
        field: 'data[(hidden)]',
        line: 3,
        column: 28,
        message: expect.stringMatching(/^\(hidden\) holds another character, but only .*put that value in quotes$/),
      },
    ]);
  });

  it.each([
    ['a tail with a colon', secret('stringData: {a: abc,S3cr3t: 1}')],
    ['a tail after a space', secret('stringData: {a: abc, S3cr3t!: x}')],
    ['a tail as a renderer writes it', secret('stringData:\n  a: abc\n  S3cr3t!: ""')],
    ['a line of an env file', secret('stringData:\n  PASSWORD=S3cr3t: more')],
    ['a value with no space before it', secret('stringData: {password:S3cr3t}')],
    ['a value that is read as a map', secret('stringData:\n  a: {S3cr3t: 1, S3cr3t: 2}')],
    ['the lines of a block that is not indented', secret('stringData:\n  a: |\n  S3cr3t: 1')],
    ['a line that fell out of a block', secret('stringData:\n  a: |\n    x\nS3cr3t here: y')],
    ['data with no line to open it', secret('', '  labels:\n    a: S3cr3t!')],
    ['a quote that is closed too late', 'apiVersion: v1\nkind: Secret\nmetadata:\n  name: "db\n   stringData: S3cr3t"'],
    ['an alias in a label', secret('stringData: {a: &v S3cr3t!}', '  labels: {a: *v}')],
    ['an alias in the name', secret('stringData: {a: &v S3cr3t!}').replace('db', '*v')],
    ['an alias of a long value', secret(`stringData: {a: &v S3cr3t${'x'.repeat(99)}}`, '  labels: {a: *v}')],
    ['a part of a label', secret('stringData: {a: S3cr3t!}', '  labels: {a: x-S3cr3t!}')],
    ['what looks like a placeholder', secret(`stringData: {a: &v "a\${S3cr3t"}`, '  labels: {a: *v}')],
    ['a Secret that a missing "---" has renamed', `${secret('data: {a: b,S3cr3t!}')}kind: ConfigMap`],
    ['a tail beside a password', 'apiVersion: example.com/v1\nkind: Widget\nspec: {pin: a,S3cr3t}'],
    ['a misspelt password', 'apiVersion: example.com/v1\nkind: Widget\nspec:\n  pni: S3cr3t'],
    ['a password in broken text', 'apiVersion: example.com/v1\nkind: Widget\nspec:\n  pin: S3cr3t: x'],
  ])('is %s', (_, input) => {
    expect(check(input, { crds: login() }).summary.errors).toBeGreaterThan(0);
    expect(everything(input, { crds: login() })).not.toContain('S3cr3t');
  });

  it('is the line of an unknown kind that holds the data of a Secret', () => {
    const input = JSON.stringify(widget({ stringData: { a: 'S3cr3t' } }));

    expect(reportsOn(input).text).toMatch(/^(?!.*S3cr3t).*unknown-kind/s);
  });

  it.each(['self.pin', 'self.pin.upperAscii()', 'self.pin.substring(1)', 'string(size(self.pin))'])(
    "is a parent's messageExpression %s",
    (messageExpression) => {
      const crds = login({ messageExpression, message: 'too weak' });

      expect(said(widget({ user: 'ann', pin: 'S3cr3t' }), { crds })).toEqual(['spec: too weak']);
    },
  );

  it("is why a parent's rule fails, if that depends on the secret", () => {
    const crds = login({ rule: "{'a': true}[self.pin.substring(1)]" }, { rule: "{'a': true}[self.user]" });

    expect(said(widget({ user: 'ann', pin: 'xS3cr3t' }), { crds })).toEqual([
      expect.stringMatching(/^spec: the CRD's rule fails with an error: /),
      expect.stringContaining('because "ann"'),
    ]);
  });

  it('is a tail in a Secret that a policy has as its parameter', () => {
    const policy = {
      apiVersion: 'admissionregistration.k8s.io/v1',
      kind: 'ValidatingAdmissionPolicy',
      metadata: { name: 'a' },
      spec: { paramKind: { apiVersion: 'v1', kind: 'Secret' } },
    };

    expect(() => check(secret(''), { policies: [policy, secret('stringData: {a: b,S3cr3t!}')] })).toThrow(
      /^(?!.*S3cr3t).*data\[\(hidden\)\]/s,
    );
  });

  it('is what a plugin says of an embedded Secret, in the servers too', async () => {
    const quote = ({ spec }) => [invalid(['spec'], `it has ${spec.template.stringData.a}`)];
    const rules = [testRule({ id: 'test/quote', checks: [{ group: 'example.com', kind: 'Widget' }], check: quote })];
    const object = widget({ template: { kind: 'Secret', stringData: { a: 'swordfish' } } });

    const { validate, audit } = await serversOn(object, { old: object, rules });

    for (const output of [validate, audit, reportsOn(object, { rules }).json])
      expect(output).toContain('it has (hidden)');
  });

  it('is what a rule throws on an existing Secret', () => {
    const claims = ({ data }) => {
      throw new Error(data.a);
    };
    const rules = [testRule({ id: 'test/throws', checks: [{ group: '', kind: 'Secret' }], claims })];

    const { notices } = check(widget({}), { rules, existing: secret('stringData: {a: S3cr3t}') });

    expect(notices).toEqual([expect.stringContaining('Error: (hidden)')]);
  });
});

describe('a finding beside a secret still names', () => {
  it.each([
    ['a bad key', secret('stringData:\n  a b: x'), /^data\[a b\]: "a b" holds " "/],
    ['a key in brackets', secret('stringData: {a: x, pin: 1}'), /^stringData\[pin\]: expected a string/],
    ['a key that is repeated', secret('stringData:\n  a: x\n  a: z'), /^stringData.a: the key "a" appears twice/],
    ['a misspelt field', secret('stringdata: {a: x}'), /^stringdata: .*did you mean "stringData"/],
    ['a misplaced key', secret('apiKey: x'), /^apiKey: unknown field "apiKey"/],
    ['a bad label', secret('stringData: {a: x}', '  labels: {a: b c}'), /the value "b c" of label "a" holds " "/],
    ['an empty key that its type needs', secret('type: kubernetes.io/ssh-auth\ndata: {ssh-privatekey: ""}'), /ssh-pri/],
    ['our own words', secret('data: {a: value, b: encode}'), /^data\[a\]: the value is not base64.*encode it/],
  ])('%s', (_, input, expected) => {
    expect(said(input)[0]).toMatch(expected);
  });

  it('an object whose name is also one of its values', () => {
    const input = secret('stringData: {user: db, a: 1}');

    expect(check(input).objects).toMatchObject([{ kind: 'Secret', name: 'db' }]);
  });

  it('a field whose name a misspelt block has too', () => {
    expect(said(widget({ user: 1, logn: { user: 'ann' } }), { crds: login() })).toContainEqual(
      expect.stringMatching(/^spec.user: expected a string/),
    );
  });

  it('the line of its key', () => {
    expect(reportsOn(secret('data:\n  pin: S3cr3t!')).text).toContain('4 |   pin: (hidden)');
  });

  it('what a messageExpression makes of the other fields', () => {
    const crds = login({ messageExpression: "self.user + ' needs a longer pin'" });

    expect(said(widget({ user: 'ann', pin: 'S3cr3t' }), { crds })).toEqual(['spec: ann needs a longer pin']);
  });

  it('the values of a neighbour in a List', () => {
    const items = [
      { apiVersion: 'v1', kind: 'Secret', metadata: { name: 'a' }, stringData: { a: 'b c' } },
      { apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'a', labels: { a: 'b c' } } },
    ];

    expect(said({ apiVersion: 'v1', kind: 'List', items })).toEqual([expect.stringContaining('"b c"')]);
  });
});
