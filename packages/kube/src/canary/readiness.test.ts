import { describe, expect, it } from 'vitest';
import { Readiness } from './readiness.js';
import { podRecord } from './records.js';

const PERIOD = 100;
const condition = (type, status, more = {}) => ({ type, status, ...more });
const READY = { conditions: [condition('Ready', 'True')] };
const UNREADY = { conditions: [condition('Ready', 'False')] };
const EVICTED = { ...UNREADY, phase: 'Failed', reason: 'Evicted' };
const DISRUPTED = { conditions: [condition('Ready', 'False'), condition('DisruptionTarget', 'True')] };
const restarted = (list) => ({ ...READY, [list]: [{ restartCount: 0 }, { restartCount: 1 }] });
const readySince = (lastTransitionTime) => ({ conditions: [condition('Ready', 'True', { lastTransitionTime })] });

/** Each step is a time, or the earliest and the latest, and the statuses that change: null for a pod that is gone. */
function follow(first, ...steps) {
  let state = { replicas: 2, ...first };
  const pods = () =>
    Object.entries(state)
      .filter(([name, status]) => name !== 'replicas' && status)
      .map(([name, status]) => podRecord({ metadata: { name, uid: name }, status }));
  const readiness = new Readiness(PERIOD, pods(), state.replicas);
  const step = (time, changes) => {
    const [earliest, latest = earliest] = [time].flat();
    state = { ...state, ...changes };
    readiness.observe(pods(), state.replicas, { earliest, latest });
  };
  for (const [time, changes] of steps) step(time, changes);
  const outcome = () => {
    const { at, passes } = readiness.forecast(state.replicas);
    return readiness.fault ? 'fault' : `${passes ? 'passes' : 'fails'} at ${at}`;
  };
  return { readiness, step, outcome };
}

const BOTH = { a: READY, b: READY };

describe('the readiness of a canary', () => {
  // biome-ignore format: a table
  it.each([
    ['pods that come and start in the first half', 'passes at 100', {}, [1, { a: UNREADY, b: UNREADY }], [50, BOTH]],
    ['a pod of the rollout that comes in the last half', 'fault', { a: READY }, [60, { b: READY }]],
    ['a pod that never comes', 'fails at 100', { a: READY }],
    ['a restart of a sidecar', 'fault', BOTH, [60, { a: restarted('initContainerStatuses') }]],
    ['a restart in the first half', 'passes at 100', BOTH, [40, { a: restarted('containerStatuses') }]],
    ['a restart of a pod that is then evicted', 'fault', BOTH, [60, { a: restarted('containerStatuses') }], [61, { a: EVICTED }]],
    ['an unready pod that is deleted', 'fault', BOTH, [60, { a: UNREADY }], [61, { a: null, c: READY }]],
    ['an eviction by the kubelet', 'passes at 130', BOTH, [60, { a: UNREADY }], [70, { a: EVICTED, c: UNREADY }], [80, { c: READY }]],
    ['the loss of a node', 'passes at 130', BOTH, [60, { a: UNREADY }], [70, { a: DISRUPTED }], [80, { a: null, c: READY }]],
    ['replacements with no end', 'fails at 200', BOTH, [40, { a: null, c: READY }], [80, { c: null, d: READY }], [120, { d: null, e: READY }], [160, { e: null, f: READY }]],
    ['an added pod that starts slowly', 'passes at 190', BOTH, [70, { replicas: 3, c: UNREADY }], [140, { c: READY }]],
    ['a pod that was added early, and lapses late', 'fault', BOTH, [5, { replicas: 3, c: READY }], [80, { c: UNREADY }], [81, { c: READY }]],
    ['an added pod that is scaled away before it starts', 'passes at 100', BOTH, [70, { replicas: 3, c: UNREADY }], [80, { replicas: 2, c: null }]],
    ['an added pod that restarts, and is scaled away', 'fault', BOTH, [55, { replicas: 3, c: UNREADY }], [80, { c: restarted('containerStatuses') }], [90, { replicas: 2, c: null }]],
    ['an added pod that restarts, and settles', 'passes at 110', BOTH, [55, { replicas: 3, c: UNREADY }], [60, { c: restarted('containerStatuses') }]],
    ["a node's clock that is far ahead", 'passes at 100', { a: readySince('2999-01-01T00:00:00Z'), b: READY }],
    ['a lapse of which only the time is left', 'passes at 140', { a: readySince('1'), b: READY }, [90, { a: readySince('2') }]],
    ['a start of which the news comes late', 'passes at 220', { a: READY, b: UNREADY }, [[10, 170], { b: READY }]],
    ['late news of a start that was certainly too late', 'fault', { a: READY, b: UNREADY }, [[60, 70], { b: READY }]],
  ])('%s: %s', (_, expected, ...story) => {
    expect(follow(...story).outcome()).toBe(expected);
  });

  it('does not hold a start against a pod when the period is shortened afterwards', () => {
    const { readiness, outcome } = follow({ a: READY, b: UNREADY }, [30, { b: READY }]);

    readiness.changePeriod(20, 35);

    expect(outcome()).toBe('passes at 40');
  });

  describe('after a hand-over at 80, to a replica that came at 70', () => {
    const earlier = () => follow({ a: READY, b: UNREADY }, [40, { b: READY }], [65, { replicas: 3, c: UNREADY }]);
    const later = (...steps) => {
      const successor = follow({ ...BOTH, replicas: 3, c: UNREADY }, ...steps);
      successor.readiness.prepend(earlier().readiness.summary(), 70);
      return successor;
    };

    it('knows which pod was added, and how long the others have been ready', () => {
      expect(later([15, { c: READY }]).outcome()).toBe('passes at 135');
      expect(later([15, { replicas: 2, c: null }]).outcome()).toBe('passes at 100');
    });

    it('judges what it saw itself by the whole period', () => {
      expect(later([15, { a: restarted('containerStatuses') }]).outcome()).toBe('fault');
    });
  });
});
