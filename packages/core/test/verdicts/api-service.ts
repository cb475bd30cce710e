function apiService(fields) {
  const spec = { group: 'apis.example.com', version: 'v1', groupPriorityMinimum: 100, versionPriority: 10, ...fields };
  return {
    apiVersion: 'apiregistration.k8s.io/v1',
    kind: 'APIService',
    metadata: { name: `${spec.version}.${spec.group}` },
    spec,
  };
}
const service = { name: 'metrics', namespace: 'default' };

export const rows = [
  {
    name: 'a local API',
    build: apiService,
    accepts: [{}, { groupPriorityMinimum: 20000, versionPriority: 1000, insecureSkipTLSVerify: false, caBundle: '' }],
    refuses: {
      'value spec.group': [{ group: 'Example' }, { group: '', version: 'v2' }],
      'value spec.version': [{ version: '' }, { version: '1' }],
      'value spec.groupPriorityMinimum': [null, 0, 20001].map((groupPriorityMinimum) => ({ groupPriorityMinimum })),
      'value spec.versionPriority': [null, 0, 1001].map((versionPriority) => ({ versionPriority })),
      'value spec.caBundle': [{ caBundle: 'YQ==' }],
      'value spec.insecureSkipTLSVerify': [{ insecureSkipTLSVerify: true }],
    },
  },
  {
    name: 'a prefix beside the name',
    build: (generateName) => ({ ...apiService(), metadata: { name: 'v1.apis.example.com', generateName } }),
    accepts: [undefined, 'v1.apis.example.com'],
    refuses: { 'value metadata.generateName': ['api-'] },
  },
  {
    name: 'an API behind a service',
    build: (fields) => apiService({ service, ...fields }),
    accepts: [{}, { caBundle: 'YQ==', insecureSkipTLSVerify: false }, { caBundle: '', insecureSkipTLSVerify: true }],
    fills: { 'spec.service.port': 443 },
    refuses: {
      'value spec.service.name, value spec.service.namespace': [{ service: {} }],
      'value spec.service.port': [0, 65536].map((port) => ({ service: { ...service, port } })),
      'value spec.insecureSkipTLSVerify': [{ caBundle: 'YQ==', insecureSkipTLSVerify: true }],
    },
  },
];
