// Builders for the verdicts on pods.
export const container = (fields) => ({ name: 'app', image: 'app:1', ...fields });

export const pod = (spec, metadata) => ({
  apiVersion: 'v1',
  kind: 'Pod',
  metadata: { name: 'web', ...metadata },
  spec: { containers: [container()], ...spec },
});

export const template = (spec, metadata) => ({
  apiVersion: 'v1',
  kind: 'PodTemplate',
  metadata: { name: 'web' },
  template: { metadata, spec: pod(spec).spec },
});

export const podWith = (fields, spec) => pod({ containers: [container(fields)], ...spec });

/** Faults of one rule, by their fields below a common path. */
export const below = (start, faults) =>
  Object.fromEntries(Object.entries(faults).map(([field, values]) => [start + field, values]));

/** The values, each in an object under this field. */
export const as = (field, ...values) => values.map((value) => ({ [field]: value }));
