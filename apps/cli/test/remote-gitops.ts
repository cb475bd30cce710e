import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { scratchFolder } from '@keelguard/testkit/vitest';
import { BOOTSTRAP, release, source } from './flux.js';
import { checkRepository, repository } from './gitops.js';
import { remoteEnvironment } from './remote.js';
import { keelguard } from './support.js';

export const [CHARTS, REGISTRY, GIT] = ['https://charts.example', 'oci://registry.example', 'https://git.example/far'];

/** Checks one repository again and again with one cache. The public catalogue of schemas is empty. */
export function checker(files, mirrors, { cwd = repository(files), config = {} } = {}) {
  const env = remoteEnvironment();
  const settings = { mirrors: { 'https://raw.githubusercontent.com': scratchFolder(), ...mirrors }, ...config };
  const folder = scratchFolder({ 'keelguard.yaml': JSON.stringify(settings) });
  const flags = existsSync(join(cwd, 'keelguard.yaml')) ? [] : ['--config', join(folder, 'keelguard.yaml')];
  return {
    cwd,
    env,
    check: (...args) => checkRepository({}, [...flags, ...args], { cwd, env }),
    pipe: (input, ...args) => checkRepository({}, [...flags, ...args, '-'], { cwd, env, input }),
    print: async (...args) => (await keelguard(['check', ...flags, ...args], { cwd, env })).stdout,
  };
}

/** Flux's own objects are as short as can be here, so what their schemas miss is passed over. */
export const faultsIn = ({ found }) => found.filter((line) => !/ (?:spec\.)?(?:interval|prune) /.test(line)).sort();

export const FETCH = ['--allow-remote', '.'];

/** Its version is on line 8, and the rest starts on line 11. */
export const fromRepository = (name, { version = '1.x', chart = 'shop', options = '', rest = '' } = {}) =>
  release(
    name,
    `chart:\n  spec:\n    chart: ${chart}\n    version: "${version}"\n    sourceRef: { kind: HelmRepository, name: charts }\n    ${options}\n${rest}`,
  );

export const FLUX = { ...BOOTSTRAP, 'cluster/charts.yaml': source('HelmRepository', 'charts', `url: ${CHARTS}`) };

export const WIDGET_CRD = `apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: { name: widgets.shop.example }
spec:
  group: shop.example
  scope: Namespaced
  names: { kind: Widget, plural: widgets }
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              properties: { min: { type: integer }, max: { type: integer } }
              x-kubernetes-validations: [{ rule: self.min <= self.max, message: min is above max }]
`;

/** Its spec is on line 4, and breaks the CRD's rule. */
export const WIDGET =
  'apiVersion: shop.example/v1\nkind: Widget\nmetadata: { name: odd, namespace: default }\nspec: { min: 2, max: 1 }\n';

export const shopChart = (version = '1.0.0', more = {}) => ({
  'Chart.yaml': `apiVersion: v2\nname: shop\nversion: ${version}\n`,
  'values.yaml': 'memory: 64Mi\n',
  'templates/pod.yaml': `apiVersion: v1
kind: Pod
metadata:
  name: {{ .Release.Name }}
spec:
  containers:
    - name: shop
      image: shop:{{ .Chart.Version }}
      resources:
        limits:
          memory: {{ .Values.memory }}
`,
  ...more,
});

/** Its source starts on line 8. */
export const application = (name, source, key = 'source') => `apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: { name: ${name}, namespace: argocd }
spec:
  project: default
  destination: { server: "https://kubernetes.default.svc", namespace: default }
  ${key}:
${source.replace(/^/gm, '    ')}
`;
