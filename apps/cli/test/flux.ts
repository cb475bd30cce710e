import { ORIGIN } from './gitops.js';

const flux = (group, kind, name, spec, required = []) => {
  const lacking = required.filter((line) => !`\n${spec}`.includes(`\n${line.split(' ')[0]}`));
  const lines = [...spec.split('\n'), ...lacking].map((line) => `  ${line}\n`);
  return `apiVersion: ${group}\nkind: ${kind}\nmetadata: { name: ${name}, namespace: flux-system }\nspec:\n${lines.join('')}---\n`;
};
const INTERVAL = 'interval: 1h';

export const HOME = '{ kind: GitRepository, name: flux-system }';
export const source = (kind, name, spec) =>
  flux('source.toolkit.fluxcd.io/v1', kind, name, spec, kind === 'ExternalArtifact' ? [] : [INTERVAL]);
export const generator = (name, spec) => flux('source.extensions.fluxcd.io/v1beta1', 'ArtifactGenerator', name, spec);
export const operated = (kind, name, spec) => flux('fluxcd.controlplane.io/v1', kind, name, spec);
export const release = (name, spec, version = 'v2') =>
  flux(`helm.toolkit.fluxcd.io/${version}`, 'HelmRelease', name, spec, [INTERVAL]);

/** Its path is on line 5, its source on line 6, and the rest starts on line 7. */
export const kustomization = (name, path, rest = '', sourceRef = HOME) =>
  flux('kustomize.toolkit.fluxcd.io/v1', 'Kustomization', name, `path: ${path}\nsourceRef: ${sourceRef}\n${rest}`, [
    INTERVAL,
    'prune: true',
  ]);

/** Makes the folder `cluster` a cluster of which everything is known. */
export const BOOTSTRAP = {
  'cluster/flux-system/sync.yaml':
    source('GitRepository', 'flux-system', `url: ${ORIGIN}`) + kustomization('flux-system', './cluster'),
};

export const controller = (name, version, args = '') => `apiVersion: apps/v1
kind: Deployment
metadata: { name: ${name}-controller, namespace: flux-system }
spec:
  selector: { matchLabels: { app: flux } }
  template:
    metadata: { labels: { app: flux } }
    spec:
      containers: [{ name: manager, image: "flux/${name}-controller:v${version}", args: [${args}] }]
`;

/** Its port is on line 6. */
export const service = (name, port = 80, metadata = '') =>
  `apiVersion: v1\nkind: Service\nmetadata: { name: "${name}", namespace: default${metadata && `, ${metadata}`} }\nspec:\n  ports:\n    - port: ${port}\n`;

/** Its data starts on line 5. */
export const store = (kind, name, data, field = 'data') =>
  `apiVersion: v1\nkind: ${kind}\nmetadata: { name: ${name}, namespace: flux-system }\n${field}:\n${data.replace(/^/gm, '  ')}\n`;

export const namesOf = ({ objects }, kind) =>
  objects
    .filter((object) => object.kind === kind)
    .map(({ name }) => name)
    .sort();
