// A policy with its binding, from only what a test is about.
const apiVersion = 'admissionregistration.k8s.io/v1';
const WRITES_OF_CONFIG_MAPS = {
  apiGroups: [''],
  apiVersions: ['v1'],
  operations: ['CREATE', 'UPDATE'],
  resources: ['configmaps'],
};

interface PolicyParts {
  /** Over a rule for the creates and updates of ConfigMaps. */
  on?: object;
  spec?: object;
  binding?: object;
}

export function boundPolicy(name: string, validation: string | object, parts: PolicyParts = {}): object[] {
  return [
    {
      apiVersion,
      kind: 'ValidatingAdmissionPolicy',
      metadata: { name },
      spec: {
        matchConstraints: { resourceRules: [{ ...WRITES_OF_CONFIG_MAPS, ...parts.on }] },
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

/** A MutatingAdmissionPolicy with its binding. An expression that gives a list is a JSON patch. */
export function boundMutation(name: string, expression: string, parts: PolicyParts = {}): object[] {
  const mutation = expression.startsWith('[')
    ? { patchType: 'JSONPatch', jsonPatch: { expression } }
    : { patchType: 'ApplyConfiguration', applyConfiguration: { expression } };
  const matchConstraints = { resourceRules: [{ ...WRITES_OF_CONFIG_MAPS, ...parts.on }] };
  return [
    {
      apiVersion,
      kind: 'MutatingAdmissionPolicy',
      metadata: { name },
      spec: { matchConstraints, reinvocationPolicy: 'Never', mutations: [mutation], ...parts.spec },
    },
    {
      apiVersion,
      kind: 'MutatingAdmissionPolicyBinding',
      metadata: { name },
      spec: { policyName: name, ...parts.binding },
    },
  ];
}
