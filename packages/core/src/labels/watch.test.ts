import { describe, expect, it } from 'vitest';
import { fixture } from '../../test/support.js';
import { watchLabels } from '../library.js';
import { SelectorError } from './syntax/requirement.js';

const cases = fixture('kanary.json');
const labelled = (name, labels) => ({ metadata: { name, labels } });
const look = ({ labelWatch, deploymentLabels, podLabels }) =>
  watchLabels(labelWatch, {
    deployment: labelled('cart', deploymentLabels),
    pods: podLabels.map((labels, index) => labelled(`cart-${index}`, labels)),
  });

describe('watchLabels', () => {
  it.each(cases.filter(({ invalid }) => !invalid))('$id', (testCase) => {
    expect(look(testCase).failed).toBe(testCase.failed);
  });

  it.each(cases.filter(({ invalid }) => invalid))('refuses $id', (testCase) => {
    expect(() => look(testCase)).toThrow(SelectorError);
  });

  it('names each object and the labels that matched', () => {
    const verdict = look({
      labelWatch: { deploymentInvalidationLabels: 'abort=yes', podInvalidationLabels: 'health notin (good)' },
      deploymentLabels: { abort: 'yes', app: 'cart' },
      podLabels: [{ health: 'good' }, { health: 'poor' }, null],
    });

    expect(verdict.invalidations).toEqual([
      { kind: 'Deployment', name: 'cart', selector: 'abort=yes', labels: { abort: 'yes' } },
      { kind: 'Pod', name: 'cart-1', selector: 'health!=good', labels: { health: 'poor' } },
      { kind: 'Pod', name: 'cart-2', selector: 'health!=good', labels: {} },
    ]);
    expect(verdict.message).toBe(
      'Deployment cart carries abort=yes, Pod cart-1 matches "health!=good" with health=poor and Pod cart-2 matches "health!=good"',
    );
  });

  it.each([
    [{ podInvalidationLabels: ' ' }, 'podInvalidationLabels: the selector is empty'],
    [{ deploymentInvalidationLabels: 'a in' }, 'deploymentInvalidationLabels: invalid selector'],
    [{ deploymentInvalidationLabels: 'a', podInvalidation: 'b' }, '"podInvalidation" is neither'],
    [undefined, 'no label could fail the canary'],
  ])('says what is wrong with %j', (watch, message) => {
    expect(() => watchLabels(watch, { deployment: {} })).toThrow(message);
  });
});
