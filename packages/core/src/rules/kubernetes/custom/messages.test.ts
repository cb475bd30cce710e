// What the findings on a custom resource say. Whether they are the server's verdict is tested in verdicts.test.ts.
import { describe, expect, it } from 'vitest';
import { crd, findingsOf, widget } from '../../../../test/support.js';

const text = { type: 'string' };
const object = (properties) => ({ type: 'object', properties });
const messagesFor = (schema, value) => findingsOf(widget(value), { crds: [crd(schema)] }).map(({ message }) => message);

describe('a value that is not in an enum', () => {
  it('is shown with the choices of its own field', () => {
    const schema = object({ a: { ...text, enum: ['Fast', 'Slow'] }, b: { type: 'integer', enum: [1, 2] } });

    expect(messagesFor(schema, { a: 'fast', b: 3 })).toEqual([
      'the value is "fast", but must be "Fast" or "Slow"; did you mean "Fast"?',
      'the value is 3, but must be 1 or 2',
    ]);
  });

  it('is not shown if it is a password', () => {
    expect(messagesFor({ ...text, format: 'password', enum: ['hunter3'] }, 'hunter2')).toEqual([
      'the value is not among those that the schema allows',
    ]);
  });

  it('is compared with only the start of a very long enum', () => {
    const schema = { ...text, enum: ['First', ...Array.from({ length: 1000 }, (_, index) => `${index}`), 'Last'] };

    expect(messagesFor(schema, 'first')).toEqual([expect.stringMatching(/982 more; did you mean "First"\?$/)]);
    expect(messagesFor(schema, 'last')).toEqual([expect.stringMatching(/982 more$/)]);
  });
});

describe('an unknown field', () => {
  it('is pointed to the field that it resembles, or to those that have it', () => {
    const schema = object({ server: object({ port: text }), peers: { type: 'array', items: object({ port: text }) } });

    expect(messagesFor(schema, { sever: {}, port: '80' })).toEqual([
      'unknown field "sever"; did you mean "server"?',
      'unknown field "port"; it belongs inside "server" or "peers"',
    ]);
  });
});

describe('a repeated item', () => {
  it('has null for a key that it lacks, whatever the name of the key', () => {
    const list = { 'x-kubernetes-list-type': 'map', 'x-kubernetes-list-map-keys': ['constructor'] };
    const schema = { type: 'array', items: object({ constructor: text }), ...list };

    expect(messagesFor(schema, [{}, {}])).toEqual(['item 0 of this list already has constructor null']);
  });
});
