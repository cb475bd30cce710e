// The rows of verdicts/ update a manifest. A live object's name is judged by another way.
import { describe, expect, it } from 'vitest';
import { verdictOn } from '../../../../test/verdict-rows.js';

const apiService = (spec, metadata = {}) => ({
  apiVersion: 'apiregistration.k8s.io/v1',
  kind: 'APIService',
  metadata: { name: 'v1.example.com', ...metadata },
  spec: { group: 'example.com', version: 'v1', groupPriorityMinimum: 100, versionPriority: 10, ...spec },
});

describe('an update of a live APIService', () => {
  it.each([
    { behaviour: 'may change a priority', spec: { versionPriority: 20 }, faults: [] },
    { behaviour: 'keeps its version', spec: { version: 'v2' }, faults: ['immutable metadata.name'] },
    { behaviour: 'keeps its group', spec: { group: 'example.org' }, faults: ['immutable metadata.name'] },
  ])('$behaviour', ({ spec, faults }) => {
    const existing = [apiService({}, { resourceVersion: '7' })];

    expect(verdictOn(apiService(spec), { existing }).faults).toEqual(faults);
  });
});
