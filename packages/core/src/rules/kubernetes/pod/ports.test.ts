import { expect, it } from 'vitest';
import { faultsOf, pod } from '../../../../test/support.js';

it('does not take two ports that lack a number for the same port', () => {
  const containers = ['a', 'b'].map((name) => ({ name, image: 'web', ports: [{ name }] }));

  expect(faultsOf(pod({}, { containers })).filter((fault) => fault.startsWith('kubernetes/dubious'))).toEqual([]);
});
