// A ValidatingAdmissionPolicy with its binding, from only what a test is about.
const apiVersion = 'admissionregistration.k8s.io/v1';

interface PolicyParts {
  /** Over a rule for the creates and updates of ConfigMaps. */
  on?: object;
  spec?: object;
  binding?: object;
}

export function boundPolicy(name: string, validation: string | object, parts: PolicyParts = {}): object[] {
  const rule = { apiGroups: [''], apiVersions: ['v1'], operations: ['CREATE', 'UPDATE'], resources: ['configmaps'] };
  return [
    {
      apiVersion,
      kind: 'ValidatingAdmissionPolicy',
      metadata: { name },
      spec: {
        matchConstraints: { resourceRules: [{ ...rule, ...parts.on }] },
        validations: [typeof validation === 'string' ? { expression: validation } : validation],
        ...parts.spec,
      },
    },
    {
      apiVersion,
      kind: 'ValidatingAdmissionPolicyBinding',
      metadata: { name },
      spec: { policyName: name, validationActions: ['Deny'], ...parts.binding },
    },
  ];
}

/** As YAML, with the documents on the lines 2, 4, 6 and so on. */
export function streamOf(objects: readonly object[]): string {
  return objects.map((object) => `---\n${JSON.stringify(object)}\n`).join('');
}
