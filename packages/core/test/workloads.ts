const container = { name: 'web', image: 'nginx:1' };

export const templateOf = (spec = {}, labels = { app: 'web' }) => ({
  metadata: { labels },
  spec: { containers: [container], ...spec },
});

export const workload =
  (kind, name = 'web') =>
  (spec = {}, metadata = {}) => ({
    apiVersion: 'apps/v1',
    kind,
    metadata: { name, ...metadata },
    spec: { selector: { matchLabels: { app: 'web' } }, template: templateOf(), ...spec },
  });

export const jobTemplateOf = (spec = {}, labels = undefined) => ({
  metadata: { labels },
  spec: { containers: [container], restartPolicy: 'Never', ...spec },
});

export const jobOf = (spec = {}, name = 'work') => ({
  apiVersion: 'batch/v1',
  kind: 'Job',
  metadata: { name },
  spec: { template: jobTemplateOf(), ...spec },
});
