import { afterEach, describe, expect, it, vi } from 'vitest';
import { featuresOf } from './features.js';
import { ReviewQueue } from './queue.js';

afterEach(() => vi.restoreAllMocks());

/** A queue whose reviews take their time on a clock of the test's own. */
function scratchQueue() {
  const realNow = performance.now.bind(performance);
  let spentMs = 0;
  vi.spyOn(performance, 'now').mockImplementation(() => realNow() + spentMs);
  const queue = new ReviewQueue(() => 0);
  const state = { hasGone: false, order: [] };
  const add = (label, ms, { kind = 'ConfigMap', user = 'ci', namespace = 'shop', name, labels, data }) => {
    const object = { apiVersion: 'v1', kind, metadata: { name, namespace, labels }, data };
    const request = { operation: 'CREATE', userInfo: { username: user } };
    const write = { id: { group: '', kind, namespace, name }, object, request };
    const ticket = { caller: { hasGone: () => state.hasGone }, features: () => featuresOf('validate', write) };
    return queue.inTurn(ticket, () => {
      spentMs += ms;
      state.order.push(label);
    });
  };
  return { state, add };
}

const alike = (index) => ({ name: `web-${index}`, labels: { scan: 'deep' }, data: { mode: 'full' } });
const unlike = (index) => ({
  name: `${'abcdefg'[index % 7]}-${index}`,
  namespace: `team-${index % 20}`,
  labels: { scan: 'deep', app: `app-${index}` },
  data: { mode: 'full', [`key-${index % 9}`]: `${index}` },
});

describe('the queue of reviews', () => {
  it.each([
    ['its kind', alike, { kind: 'Secret' }],
    ['its namespace', alike, { namespace: 'other' }],
    ['its user', alike, { user: 'admin' }],
    ['its name', alike, { name: 'db-1' }],
    ['a label that it lacks', alike, { labels: {} }],
    ['a label that it has', alike, { labels: { scan: 'deep', skip: 'yes' } }],
    ['a value', alike, { data: { mode: 'quick' } }],
    ['its kind, where no two are alike', unlike, { kind: 'Secret' }],
    ['a label, where no two are alike', unlike, { labels: { scan: 'none', app: 'web' } }],
    ['a value, where no two are alike', unlike, { data: { mode: 'quick', 'key-5': '50' } }],
  ])('finds the cheap one in the middle of a first burst by %s', async (_, make, difference) => {
    const { state, add } = scratchQueue();

    const reviews = Array.from({ length: 101 }, (_, index) =>
      index === 50 ? add('cheap', 0, { ...make(index), ...difference }) : add('slow', 200, make(index)),
    );
    const all = Promise.allSettled(reviews);
    await reviews[50];
    state.hasGone = true;
    await all;

    expect(state.order.indexOf('cheap')).toBeLessThanOrEqual(4);
  });

  it('gives slow reviews their turn while cheaper ones never stop', async () => {
    const { state, add } = scratchQueue();
    const slow = Array.from({ length: 3 }, (_, index) => add(`slow-${index}`, 200, alike(index)));
    const others = Array.from({ length: 100 }, async () => {
      while (!state.hasGone && state.order.length < 5000) await add('cheap', 0.9, { kind: 'Secret', name: 'a' });
    });

    await Promise.all(slow);
    state.hasGone = true;
    await Promise.allSettled(others);

    expect(state.order.length).toBeLessThan(1000);
  });
});
