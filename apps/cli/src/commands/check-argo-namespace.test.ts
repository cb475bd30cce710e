import { expect, it } from 'vitest';
import { checkRepository, ORIGIN } from '../../test/gitops.js';
import { manifest } from '../../test/support.js';

const application = (level, option) =>
  manifest(
    'Application',
    'shop',
    `spec:
  project: default
  source: {repoURL: "${ORIGIN}", path: app}
  destination: {server: "https://kubernetes.default.svc", namespace: shop}
  syncPolicy:
    syncOptions: [${option}]
    managedNamespaceMetadata: {labels: {pod-security.kubernetes.io/enforce: ${level}}}`,
    'argoproj.io/v1alpha1',
  );

it.each([
  { label: 'baseline', option: 'CreateNamespace=true', setting: 'privileged', refuses: true },
  { label: 'privileged', option: 'CreateNamespace=true', setting: 'baseline', refuses: false },
  { label: 'baseline', option: 'CreateNamespace=false', setting: 'privileged', refuses: false },
])(
  "an Application's label $label with $option, over the config's $setting",
  async ({ label, option, setting, refuses }) => {
    const { found } = await checkRepository({
      'keelguard.yaml': `podSecurity: ${setting}`,
      'argo/shop.yaml': application(label, option),
      'app/pod.yaml': manifest('Pod', 'web', 'spec: {hostPID: true, containers: [{name: web, image: web}]}'),
    });

    expect(found).toEqual(
      refuses ? [expect.stringContaining('error admission/pod-security spec.hostPID app/pod.yaml')] : [],
    );
  },
);
