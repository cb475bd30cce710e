// A MutatingAdmissionPolicy with its binding, from only what a test is about.
export const apply = (expression) => ({ patchType: 'ApplyConfiguration', applyConfiguration: { expression } });
export const jsonPatch = (expression) => ({ patchType: 'JSONPatch', jsonPatch: { expression } });

/** Each operation is `[op, path, value as CEL, from]`. */
export function patch(...operations) {
  const literal = ([op, path, value, from]) =>
    `JSONPatch{op: '${op}', path: '${path}'${value ? `, value: ${value}` : ''}${from ? `, from: '${from}'` : ''}}`;
  return jsonPatch(`[${operations.map(literal).join(', ')}]`);
}

export const inSpec = (fields) => apply(`Object{spec: Object.spec{${fields}}}`);
export const inMetadata = (fields) => apply(`Object{metadata: Object.metadata{${fields}}}`);
export const when = (expression) => ({ matchConditions: [{ name: 'only', expression }] });

export function mutatingPolicy(name, mutations, { on, binding, version = 'v1beta1', ...spec } = {}) {
  const apiVersion = `admissionregistration.k8s.io/${version}`;
  const rule = { apiGroups: ['*'], apiVersions: ['*'], operations: ['CREATE', 'UPDATE'], resources: ['*'], ...on };
  return [
    {
      apiVersion,
      kind: 'MutatingAdmissionPolicy',
      metadata: { name },
      spec: {
        matchConstraints: { resourceRules: [rule] },
        reinvocationPolicy: 'Never',
        mutations: [mutations].flat(),
        ...spec,
      },
    },
    { apiVersion, kind: 'MutatingAdmissionPolicyBinding', metadata: { name }, spec: { policyName: name, ...binding } },
  ];
}
