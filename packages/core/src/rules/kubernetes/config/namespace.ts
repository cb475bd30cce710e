import { POD_SECURITY_LEVELS } from '../../../object/rule.js';
import { STANDARDS_VERSION } from '../../../release/pod-security.js';
import type { core } from '../../../release/types.js';
import { DEFAULT_KUBERNETES_VERSION } from '../../../release/version.js';
import { about, type Check, each, matching, oneOf, qualifiedName, run, shape, syntax, when } from '../checks/index.js';
import { STANDARD_FINALIZERS } from '../finalizer.js';
import { subjects } from '../subjects.js';

const finalizer: Check<string> = when(
  (name) => name.includes('/'),
  qualifiedName,
  syntax((name) => (STANDARD_FINALIZERS.includes(name) ? undefined : 'needs a domain, as in "example.com/cleanup"')),
);

type Labels = Record<string, string>;

interface Label {
  key: string;
  check: Check<string>;
  isValid(value: string): boolean;
}

const level: Omit<Label, 'key'> = {
  check: oneOf(...POD_SECURITY_LEVELS),
  isValid: (value) => POD_SECURITY_LEVELS.some((one) => one === value),
};
const version: Omit<Label, 'key'> = {
  check: matching(STANDARDS_VERSION, `"latest" or a version such as v${DEFAULT_KUBERNETES_VERSION}`),
  isValid: (value) => STANDARDS_VERSION.test(value),
};

const POD_SECURITY_LABELS = ['enforce', 'audit', 'warn'].flatMap((mode): Label[] => [
  { key: `pod-security.kubernetes.io/${mode}`, ...level },
  { key: `pod-security.kubernetes.io/${mode}-version`, ...version },
]);

function badValueIn(labels: Labels | undefined, { key, isValid }: Label): string | undefined {
  const value = labels?.[key];
  return value === undefined || isValid(value) ? undefined : value;
}

/**
 * The admission plugin for Pod Security, which is on by default, refuses these whatever the cluster holds.
 * An update may keep the bad labels only if it keeps them all as they are.
 */
const podSecurity: Check<Labels> = about(subjects.security, (labels, site, old) => {
  if (POD_SECURITY_LABELS.every((label) => badValueIn(labels, label) === badValueIn(old, label))) return;
  for (const { key, check } of POD_SECURITY_LABELS) run(check, labels[key], site.at({ key }), undefined);
});

export const namespace: Check<core.Namespace> = shape({
  metadata: shape({ labels: podSecurity }),
  spec: shape({ finalizers: each(finalizer) }),
});
