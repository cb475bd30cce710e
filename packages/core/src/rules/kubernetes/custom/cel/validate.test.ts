// What the findings say. Whether they are the server's verdict is tested by the rows in test/verdicts/.
import { describe, expect, it } from 'vitest';
import { integer, list, object, ruled, text } from '../../../../../test/cel-rows.js';
import { crd, widget } from '../../../../../test/support.js';
import { check } from '../../../../workflows/check/check-text.js';

const findingsOn = (manifest, definition, options) =>
  check(manifest, { crds: [definition], ...options }).objects[0].findings;
const findingsFor = (schema, value) => findingsOn(widget({ a: value }), crd(object({ a: schema })));

describe('a broken rule', () => {
  it.each([
    { behaviour: 'shows the value and the rule', rule: {}, message: "the value 3 breaks the CRD's rule: self < 0" },
    { behaviour: 'has its message as written', rule: { message: ' $& %s <b> ' }, message: '$& %s <b>' },
    {
      behaviour: 'prefers a computed message',
      rule: { message: 'm', messageExpression: "'got ' + string(self)" },
      message: 'got 3',
    },
    ...["' '", "'a\\nb'", 'string(1 / 0)', 'string(oldSelf)', '1', 'nonsense(', `'${'é'.repeat(2561)}'`].map(
      (messageExpression) => ({
        behaviour: `falls back from ${messageExpression.slice(0, 20)}`,
        rule: { message: 'm', messageExpression },
        message: 'm',
      }),
    ),
  ])('$behaviour', ({ rule, message }) => {
    expect(findingsFor(ruled(integer, { rule: 'self < 0', ...rule }), 3)).toMatchObject([
      { rule: 'kubernetes/cel', severity: 'error', type: 'FieldValueInvalid', field: 'spec.a', message },
    ]);
  });

  it('has its reason as the type', () => {
    expect(findingsFor(ruled(integer, { rule: 'false', reason: 'FieldValueForbidden' }), 3)).toMatchObject([
      { type: 'FieldValueForbidden' },
    ]);
  });

  it('says why it failed', () => {
    expect(
      findingsFor(ruled(object({ n: integer }), { rule: 'self.n >\n  0', message: 'n must be positive' }), {}),
    ).toMatchObject([{ message: 'n must be positive: the CRD\'s rule fails, because "n" is not set: self.n > 0' }]);
  });

  it('shows no password and no data of a Secret', () => {
    const rules = [
      'size(self) > 20',
      'int(self) > 0',
      "{'a': 1}[self] > 0",
      { rule: 'false', messageExpression: 'self' },
    ];
    const secret = object({ kind: text, stringData: object({ key: ruled(text, ...rules) }) });
    const findings = [
      ...findingsFor(ruled({ ...text, format: 'password' }, ...rules), 'hunter2'),
      ...findingsFor(secret, { kind: 'Secret', stringData: { key: 'hunter2' } }),
    ];

    expect(findings).toHaveLength(8);
    expect(JSON.stringify(findings.map(({ message }) => message))).not.toContain('hunter2');
  });
});

describe('a rule that cannot be evaluated', () => {
  it.each(['self.frobnicate()', 'self >', 'other > 0', "self + 'a' == 'b'"])('is one warning that names %s', (rule) => {
    expect(findingsFor(list(ruled(integer, rule, 'self > 0')), [1, 0])).toMatchObject([
      {
        rule: 'kubernetes/cel-unevaluated',
        severity: 'warning',
        field: 'spec.a[0]',
        message: expect.stringContaining(`: ${rule}`),
      },
      { rule: 'kubernetes/cel', field: 'spec.a[1]' },
    ]);
  });

  it('is run in a CRD that is malformed elsewhere', () => {
    const schema = ruled(
      object({ n: integer, broken: null, items: { type: 'array', items: 3 } }, { required: 5 }),
      'self.n > 0',
    );

    expect(findingsFor(schema, { n: 0 })).toMatchObject([{ rule: 'kubernetes/cel' }]);
  });
});

describe('an update of a live object', () => {
  const root = ruled(
    object({ spec: object({ n: integer }), status: object({ n: integer }) }),
    'self.spec.n >= self.status.n',
  );
  const definition = crd({}, { version: { schema: { openAPIV3Schema: root }, subresources: { status: {} } } });
  const live = { ...widget({ n: 5 }), metadata: { name: 'one', uid: 'u' }, status: { n: 5, dropped: true } };

  it.each([
    [5, []],
    [4, [{ rule: 'kubernetes/cel', message: expect.stringContaining('breaks') }]],
  ])('is judged with the stored status: %d', (n, expected) => {
    expect(findingsOn({ ...widget({ n }), status: { n: 0 } }, definition, { existing: [live] })).toMatchObject(
      expected,
    );
  });
});

describe('a deprecated version', () => {
  it.each([
    [{ deprecated: true }, ['the CRD of Widget has deprecated example.com/v1; move to a newer version']],
    [{ deprecated: true, deprecationWarning: 'use v2' }, ['use v2']],
    [{ deprecated: true, deprecationWarning: '' }, []],
    [{ deprecated: false }, []],
  ])('warns as %j says', (version, messages) => {
    expect(findingsOn(widget({}), crd(object({}), { version }))).toMatchObject(
      messages.map((message) => ({ rule: 'kubernetes/deprecated', severity: 'warning', field: 'apiVersion', message })),
    );
  });
});
