// What the verdict rows of dynamic resource allocation are built from.
import { NEWEST_MINOR } from '../src/release/version.js';

export const manifest = (kind, spec, name = 'gpu') => ({
  apiVersion: 'resource.k8s.io/v1',
  kind,
  metadata: { name },
  spec,
});
export const several = (count, make) => Array.from({ length: count }, (_, index) => make(`n${index}`));
export const at = (prefix, faults) =>
  Object.fromEntries(Object.entries(faults).map(([field, values]) => [`devices ${prefix}${field}`, values]));

export const demand = { deviceClassName: 'gpu' };
export const request = (name) => ({ name, exactly: demand });
export const alternative = (name) => ({ name, ...demand });
const requests = [request('a'), { name: 'b', firstAvailable: [alternative('c')] }];
export const claim = (fields, name) => manifest('ResourceClaim', { devices: { requests, ...fields } }, name);
export const exactly = (fields) => claim({ requests: [{ name: 'a', exactly: { ...demand, ...fields } }] });
export const template = (fields, name) => manifest('ResourceClaimTemplate', { spec: claim().spec, ...fields }, name);
export const selector = (expression) => ({ cel: { expression } });
export const opaque = (fields) => ({ opaque: { driver: 'gpu.example.com', parameters: {}, ...fields } });
export const matchAttribute = 'gpu.example.com/model';

export const pool = { name: 'a', resourceSliceCount: 1 };
export const slice = (fields, name) =>
  manifest('ResourceSlice', { driver: 'gpu.example.com', pool, nodeName: 'a', ...fields }, name);
export const withDevice = (fields) => slice({ devices: [{ name: 'a', ...fields }] });
export const term = (value) => ({ matchExpressions: [{ key: 'zone', operator: 'In', values: [value] }] });

/** A row for each release from the one given: before the gate is on by default, with the gate switched on. */
export const withGate = (gate, onSince, { since = 34, until = NEWEST_MINOR, ...row }) =>
  [
    { ...row, since, until: Math.min(until, onSince - 1), gates: { [gate]: true } },
    { ...row, since: Math.max(since, onSince), until },
  ].filter((part) => part.since <= part.until);
