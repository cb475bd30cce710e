// References to a pod's own fields and resources, from a variable or a volume.
import { keyProblem } from '../../../object/label-syntax.js';
import { listed, show } from '../../../object/show.js';
import { didYouMean } from '../../../object/suggest.js';
import type { core } from '../../../release/types.js';
import { all, type Check, oneOf, required, shape } from '../checks/index.js';

const IDENTITY = ['metadata.name', 'metadata.namespace', 'metadata.uid'];
const ADDRESSES = ['status.hostIP', 'status.hostIPs', 'status.podIP', 'status.podIPs'];
const ONE_ENTRY = /^metadata\.(labels|annotations)\['(.*)'\]$/s;
const RESOURCE = /^(?:limits|requests)\.(?:(?:cpu|memory|ephemeral-storage)$|hugepages-)/;
const CPU_DIVISORS = ['1', '1m'];
const BYTE_DIVISORS = ['1', '1k', '1M', '1G', '1T', '1P', '1E', '1Ki', '1Mi', '1Gi', '1Ti', '1Pi', '1Ei'];

function fieldRef(paths: string[], formerPaths: string[] = []): Check<core.ObjectFieldSelector> {
  const fieldPath: Check<string> = (path, site) => {
    if (paths.includes(path) || formerPaths.includes(path)) return;
    const [, map, key = ''] = ONE_ENTRY.exec(path) ?? [];
    if (map) {
      const problem = keyProblem(map === 'annotations' ? key.toLowerCase() : key);
      if (problem) site.invalid(`the key ${show(key)} ${problem}`);
      return;
    }
    const choices = listed([...paths, "metadata.labels['KEY']", "metadata.annotations['KEY']"], 'or');
    site.notSupported(`${show(path)} cannot be read here; use ${choices}${didYouMean(path, paths)}`);
  };
  return shape({ apiVersion: oneOf('v1'), fieldPath: required(fieldPath) });
}

export const envFieldRef: Check<core.ObjectFieldSelector> = fieldRef(
  [...IDENTITY, 'spec.nodeName', 'spec.serviceAccountName', ...ADDRESSES],
  ['spec.host'],
);

export const volumeFieldRef: Check<core.ObjectFieldSelector> = fieldRef([
  ...IDENTITY,
  'metadata.labels',
  'metadata.annotations',
]);

const resource: Check<string> = (name, site) => {
  if (RESOURCE.test(name)) return;
  site.notSupported(
    `${show(name)} cannot be read here; use "limits." or "requests." before cpu, memory, ephemeral-storage or hugepages-SIZE`,
  );
};

export const envResourceFieldRef: Check<core.ResourceFieldSelector> = shape(
  { resource: required(resource) },
  ({ resource: name = '', divisor = '0' }, site) => {
    if (divisor === '0' || !RESOURCE.test(name)) return;
    const divisors = name === 'limits.cpu' || name === 'requests.cpu' ? CPU_DIVISORS : BYTE_DIVISORS;
    if (!divisors.includes(divisor))
      site
        .at('divisor')
        .invalid(`the divisor is ${divisor}, but for ${show(name)} it must be ${listed(divisors, 'or')}`);
  },
);

export const volumeResourceFieldRef: Check<core.ResourceFieldSelector> = all(
  shape({ containerName: required(undefined, 'a volume belongs to no container, so it must name one') }),
  envResourceFieldRef,
);
