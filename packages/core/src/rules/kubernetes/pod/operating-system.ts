// What a pod's operating system rules out, and Windows host processes.

import { show } from '../../../object/show.js';
import type { core } from '../../../release/types.js';
import { all, type Check, forbidden, oneOf, required, shape } from '../checks/index.js';
import { eachContainer } from './each-container.js';

export const os: Check<core.PodOS> = shape({ name: required(oneOf('linux', 'windows')) });

interface Exclusions {
  spec: (keyof core.PodSpec)[];
  pod: (keyof core.PodSecurityContext)[];
  container: (keyof core.SecurityContext)[];
}

const LINUX_ONLY = ['appArmorProfile', 'seLinuxOptions', 'seccompProfile', 'runAsUser', 'runAsGroup'] as const;

function excluding(name: string, { spec, pod, container }: Exclusions): [string, Check<core.PodSpec>] {
  const refusal = forbidden(`when os.name is ${show(name)}`);
  const refusing =
    <T>(fields: (keyof T & string)[]): Check<T> =>
    (value, site) => {
      // Here even an empty list is refused, but for that of sysctls.
      for (const field of fields)
        if (value[field] !== undefined) refusal(field === 'sysctls' ? value[field] : true, site.at(field));
    };
  const ofPod = shape<core.PodSpec>({ securityContext: refusing(pod) }, refusing(spec));
  const ofContainer = shape<core.Container>({ securityContext: refusing(container) });
  return [
    name,
    (value, site) => {
      ofPod(value, site);
      eachContainer(value, site, ofContainer);
    },
  ];
}

const EXCLUSIONS = new Map([
  excluding('linux', { spec: [], pod: ['windowsOptions'], container: ['windowsOptions'] }),
  excluding('windows', {
    spec: ['hostUsers', 'hostPID', 'hostIPC', 'shareProcessNamespace'],
    pod: [
      ...LINUX_ONLY,
      'fsGroup',
      'fsGroupChangePolicy',
      'sysctls',
      'supplementalGroups',
      'supplementalGroupsPolicy',
      'seLinuxChangePolicy',
    ],
    container: [
      ...LINUX_ONLY,
      'capabilities',
      'readOnlyRootFilesystem',
      'privileged',
      'allowPrivilegeEscalation',
      'procMount',
    ],
  }),
]);

const hostProcesses: Check<core.PodSpec> = (spec, podSite) => {
  const ofPod = spec.securityContext?.windowsOptions?.hostProcess;
  let [hasHostProcess, hasOther] = [false, false];
  eachContainer(spec, podSite, ({ securityContext }, site) => {
    const own = securityContext?.windowsOptions?.hostProcess;
    if (ofPod !== undefined && own !== undefined && own !== ofPod)
      site
        .at('securityContext', 'windowsOptions', 'hostProcess')
        .invalid(`the value is ${own}, but must equal the pod's, which is ${ofPod}`);
    if (ofPod ?? own) hasHostProcess = true;
    else hasOther = true;
  });
  if (!hasHostProcess) return;
  if (hasOther)
    podSite.invalid('only some containers are host processes; set windowsOptions.hostProcess for all or for none');
  if (!spec.hostNetwork) podSite.at('hostNetwork').invalid('a pod of host processes needs "hostNetwork: true"');
};

export const fitsOperatingSystem: Check<core.PodSpec> = all(
  (spec, site) => EXCLUSIONS.get(spec.os?.name ?? '')?.(spec, site),
  hostProcesses,
);
