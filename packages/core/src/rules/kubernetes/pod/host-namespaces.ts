// What a pod shares with its node.
import type { core } from '../../../release/types.js';
import { all, type Check, forbidden, ifFeature, ratcheted, shape, when } from '../checks/index.js';
import { needsGate } from '../needs-gate.js';
import { eachContainer } from './each-container.js';
import { sysctlsSpareHost } from './sysctls.js';
import { whileOff } from './while-off.js';

const needsHostUsers = forbidden('with "hostUsers: false"');
const noDevices: Check<core.Container> = shape({ volumeDevices: needsHostUsers });

const hostNetwork = whileOff<boolean>('UserNamespacesHostNetworkSupport', (_, site) =>
  site.forbidden(
    `"hostNetwork" with "hostUsers: false" ${needsGate('UserNamespacesHostNetworkSupport', site.release)}`,
  ),
);

const withOwnUsers: Check<core.PodSpec> = all(
  shape({ hostNetwork, hostPID: needsHostUsers, hostIPC: needsHostUsers }),
  ifFeature(
    'refusesDevicesInUserNamespaces',
    ratcheted((spec, site) => eachContainer(spec, site, noDevices)),
  ),
);

const withHostUsers: Check<core.PodSpec> = (spec, podSite) =>
  eachContainer(spec, podSite, ({ securityContext }, site) => {
    if (securityContext?.procMount === 'Unmasked')
      site
        .at('securityContext', 'procMount')
        .invalid('"Unmasked" needs "hostUsers: false" on the pod; add that, or use "Default"');
  });

export const hostNamespaces: Check<core.PodSpec> = all(
  when((spec) => spec.hostUsers === false, withOwnUsers, withHostUsers),
  when(
    (spec) => spec.hostPID && spec.shareProcessNamespace,
    shape({ shareProcessNamespace: forbidden('with "hostPID: true"') }),
  ),
  when((spec) => spec.hostNetwork || spec.hostIPC, sysctlsSpareHost),
);
