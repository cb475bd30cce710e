import type { core } from '../../../release/types.js';
import { DEFAULT_KUBERNETES_VERSION } from '../../../release/version.js';
import {
  about,
  type Check,
  each,
  ifChanged,
  matching,
  oneOf,
  qualifiedName,
  run,
  shape,
  syntax,
  when,
} from '../checks/index.js';
import { STANDARD_FINALIZERS } from '../finalizer.js';
import { subjects } from '../subjects.js';

const finalizer: Check<string> = when(
  (name) => name.includes('/'),
  qualifiedName,
  syntax((name) => (STANDARD_FINALIZERS.includes(name) ? undefined : 'needs a domain, as in "example.com/cleanup"')),
);

const level: Check<string> = ifChanged(oneOf('privileged', 'baseline', 'restricted'));
const version: Check<string> = ifChanged(
  matching(/^(?:latest|v1\.(?:0|[1-9]\d*))$/, `"latest" or a version such as v${DEFAULT_KUBERNETES_VERSION}`),
);

const POD_SECURITY_LABELS = ['enforce', 'audit', 'warn'].flatMap((mode): [string, Check<string>][] => [
  [`pod-security.kubernetes.io/${mode}`, level],
  [`pod-security.kubernetes.io/${mode}-version`, version],
]);

/** The admission plugin for Pod Security, which is on by default, refuses these whatever the cluster holds. */
const podSecurity: Check<Record<string, string>> = about(subjects.security, (labels, site, old) => {
  for (const [key, check] of POD_SECURITY_LABELS) run(check, labels[key], site.at({ key }), old?.[key]);
});

export const namespace: Check<core.Namespace> = shape({
  metadata: shape({ labels: podSecurity }),
  spec: shape({ finalizers: each(finalizer) }),
});
