// Inputs within the limits. Each is tried at its size, and at a quarter of it.
import type { FileTree } from '../../packages/testkit/src/index.js';
import { override } from '../../packages/testkit/src/webhook/index.js';
import type { Trial } from './capped.js';
import { jsonList, yamlList } from './cluster-list.js';
import { mapOf, NUMBERS, objectOf, podOf, ruled, streamOf, times, widgetCrd, widgetOf, widgetText } from './inputs.js';

export interface LargeInput extends Trial {
  name: string;
  size: number;
  files(size: number): FileTree;
}

const VALID = / 0 errors/;
const FAULTY = /\d{3} errors/;
const FORMATS = { text: FAULTY, json: /"errors": ?\d{4}/, sarif: /"ruleId"/, junit: /<failure/, github: /::error / };

const one = (object: object): FileTree => ({ input: streamOf(object) });
const badNames = (count: number): FileTree => one(podOf({ env: times(count, (index) => ({ name: `a=${index}` })) }));
const overrides = (count: number, target: (index: number) => string): FileTree => ({
  input: streamOf(...times(count, (index) => override(`team-${index % 200}`, `one-${index}`, [target(index)]))),
});
const clusterList = (size: number, print: (bytes: number) => string): FileTree => ({ input: print(size * 1e6) });

export const LARGE_INPUTS: LargeInput[] = [
  ...Object.entries(FORMATS).map(([format, says]) => ({
    name: `findings of one object, as ${format}`,
    size: 10_000,
    files: badNames,
    args: ['check', 'input', '-o', format],
    says,
  })),
  { name: 'overrides', size: 10_000, files: (count) => overrides(count, (index) => `web-${index}`), says: VALID },
  { name: 'overrides that all clash', size: 10_000, files: (count) => overrides(count, () => 'web'), says: FAULTY },
  {
    name: 'containers, each with a port and a volume',
    size: 10_000,
    files: (count) =>
      one(
        podOf(
          {},
          {
            containers: times(count, (index) => ({
              name: `c${index}`,
              image: 'web',
              ports: [{ containerPort: index + 1, hostPort: index + 1 }],
              volumeMounts: [{ name: `v${index}`, mountPath: '/data' }],
            })),
            volumes: times(count, (index) => ({ name: `v${index}`, emptyDir: {} })),
          },
        ),
      ),
    says: VALID,
  },
  {
    name: 'variables, ports and mounts of a container',
    size: 20_000,
    files: (count) =>
      one(
        podOf(
          {
            env: times(count, (index) => ({ name: `V${index}` })),
            ports: times(count, (index) => ({ name: `p${index}`, containerPort: index + 1 })),
            volumeMounts: times(count, (index) => ({ name: `v${index}`, mountPath: `/${index}` })),
          },
          { volumes: times(count, (index) => ({ name: `v${index}` })) },
        ),
      ),
    says: VALID,
  },
  {
    name: 'labels of a pod, and a Service for them',
    size: 100_000,
    files(count) {
      const labels = mapOf(count, (index) => [`l${index}`, 'a']);
      const service = objectOf('v1', 'Service', { spec: { selector: labels, ports: [{ port: 80 }] } });
      return { input: streamOf(podOf({}, {}, { labels }), service) };
    },
    says: VALID,
  },
  {
    name: 'keys of a ConfigMap, each used by a pod',
    size: 20_000,
    files(count) {
      const data = mapOf(count, (index) => [`key-${index}`, '']);
      // Every second one is missing.
      const source = (index: number): object => ({ configMapKeyRef: { name: 'one', key: `key-${2 * index}` } });
      const env = times(count, (index) => ({ name: `V${index}`, valueFrom: source(index) }));
      return { input: streamOf(objectOf('v1', 'ConfigMap', { data }), podOf({ env })) };
    },
    says: /\d{3} warnings/,
  },
  {
    name: 'ports of a Service, each routed to',
    size: 16_000,
    files(count) {
      const ports = times(count, (index) => ({ name: `p${index}`, port: index + 1 }));
      const backend = (index: number): object => ({ service: { name: 'one', port: { name: `p${2 * index}` } } });
      const paths = times(count, (index) => ({ path: `/${index}`, pathType: 'Exact', backend: backend(index) }));
      const ingress = objectOf('networking.k8s.io/v1', 'Ingress', { spec: { rules: [{ http: { paths } }] } });
      return { input: streamOf(objectOf('v1', 'Service', { spec: { ports } }), ingress) };
    },
    says: /\d{3} warnings/,
  },
  {
    name: 'versions of a CRD, in an update',
    size: 4000,
    files(count) {
      const text = streamOf(widgetCrd(ruled(NUMBERS, 'size(self) > 0'), count));
      return { input: text, old: text };
    },
    args: ['check', 'input', '--existing', 'old'],
    says: VALID,
  },
  {
    name: 'exceptions in the config',
    size: 20_000,
    files(count) {
      const exceptions = times(count, (index) => ({ rule: '*', match: { paths: [`${index}/**`] }, reason: 'Later' }));
      return { ...badNames(1), 'keelguard.yaml': streamOf({ exceptions }) };
    },
    says: / 1 error\b/,
  },
  {
    name: 'aliases',
    size: 200_000,
    files: (count) => ({ input: widgetText(`\n- &a {b: c}\n${'- *a\n'.repeat(count)}`) }),
    says: VALID,
  },
  {
    name: 'values nested 499 deep',
    size: 2000,
    files: (count) => ({ input: widgetText(`\n- ${'['.repeat(498)}${']'.repeat(498)}`.repeat(count)) }),
    says: VALID,
  },
  {
    name: 'items under a CEL rule',
    size: 100_000,
    files: (count) => ({
      input: streamOf(
        widgetCrd(ruled({ ...NUMBERS, maxItems: count }, 'self.all(n, n >= 0)')),
        widgetOf(times(count, (index) => index)),
      ),
    }),
    says: VALID,
  },
  { name: 'MB of a List, as YAML', size: 100, files: (size) => clusterList(size, yamlList), says: VALID },
  { name: 'MB of a List, as JSON', size: 100, files: (size) => clusterList(size, jsonList), says: VALID },
];
