// biome-ignore-all lint/suspicious/noTemplateCurlyInString: placeholders are what is tested
import { describe, expect, it } from 'vitest';
import { known, placeholder, substitute } from './envsubst/substitute.js';
import { withSplices } from './splice.js';

const VALUES = {
  NAME: known('shop'),
  EMPTY: known(''),
  SECRET: placeholder('SECRET'),
  HOST: { text: 'www.${DOMAIN}', unknown: ['DOMAIN'] },
};

describe('substitute', () => {
  it.each([
    { behaviour: 'leaves a name with no braces', text: '$NAME ${NAME}', filled: '$NAME shop' },
    { behaviour: 'halves each pair of dollars', text: '$$ $${NAME} $$${NAME} a$$b', filled: '$ ${NAME} $shop a$b' },
    { behaviour: 'takes a default for an empty value', text: '${EMPTY:=a}${NONE:-b}${NAME:=c}', filled: 'abshop' },
    {
      behaviour: 'empties a name that is not set',
      text: 'a${NONE}${OTHER^^}b',
      filled: 'ab',
      unset: ['NONE', 'OTHER'],
    },
    { behaviour: 'expands a default that is not used', text: '${NAME:=${NONE}}', filled: 'shop', unset: ['NONE'] },
    {
      behaviour: 'takes no default for an unknown value',
      text: '${SECRET:=a}',
      filled: '${SECRET}',
      unknown: ['SECRET'],
    },
    { behaviour: 'keeps what is known of a value', text: '${HOST}', filled: 'www.${DOMAIN}', unknown: ['DOMAIN'] },
    { behaviour: 'computes nothing from an unknown value', text: '${HOST:0:5}', filled: '${HOST}', unknown: ['HOST'] },
    { behaviour: 'nor from an unknown operand', text: '${NAME/o/${SECRET}}', filled: '${NAME}', unknown: ['NAME'] },
    {
      behaviour: 'passes an unknown default on',
      text: '${NONE:=a${SECRET}}',
      filled: 'a${SECRET}',
      unknown: ['SECRET'],
    },
  ])('$behaviour', ({ text, filled, unset = [], unknown = [] }) => {
    const result = substitute(text, (name) => VALUES[name]);

    expect({
      filled: withSplices(text, result.splices),
      unset: result.unset.map(({ name }) => name),
      unknown: [...result.unknown],
      faults: result.faults,
    }).toEqual({ filled, unset, unknown, faults: [] });
  });

  it('goes on after what Flux cannot read, and takes no quote with it', () => {
    const text = '[${a.b}, "${open", "${NAME}"]';
    const { splices, faults } = substitute(text, (name) => VALUES[name]);

    expect(faults.map(({ start }) => start)).toEqual([1, 10]);
    expect(withSplices(text, splices)).toBe('[${UNREADABLE}, "${UNREADABLE}open", "shop"]');
  });
});
