// What changed in the API server with no feature gate. The names are Keelguard's own.
import type { FeatureGate } from './feature-gates.js';

/** Each with the first minor version that behaves so. */
export const CHANGES = {
  // Defaults
  ignoresSeccompAnnotations: 27,
  dropsEmptiedHooks: 30,
  keepsNodePortsOnlyIfAllocating: 30,
  dropsDisabledVolumeFields: 31,
  addsNoResizePolicies: 33,
  countsPodGenerations: 33,
  addsNoAppArmorAnnotations: 34,
  letsDriversPreventScheduling: 36,
  dropsDisabledDeviceClaimFields: 35,

  // Controllers
  shortensReplicaSetNames: 34,

  // Mutating policies
  mutatesListsWithDuplicates: 35,
  testsWithoutValue: 35,
  convertsNestedPatchValues: 36,

  // Validation
  allowsCsiDriverUpdates: 30,
  validatesTokenPaths: 30,
  allowsNoAdditionalPropertiesInCombinations: 31,
  flattensClaimSources: 31,
  validatesConversionCaBundle: 31,
  allowsKeptSelectableFields: 35,
  validatesNameFormatsInDefaults: 34,
  validatesNameFormats: 35,
  allowsUnicodeClassAliases: 35,
  allowsBareMacAddresses: 35,
  refusesColonsInHttpHosts: 36,
  countsExamplesInSchemas: 36,
  roundsToNearestWhole: 36,
  validatesNumberRanges: 36,
  validatesRevisionData: 31,
  resizesBySubresource: 32,
  allowsAttributesClassQuotaScope: 33,
  allowsImageSubPaths: 33,
  allowsInitResizePolicies: 33,
  allowsPodLevelHugePages: 33,
  allowsKubeletPortOnLoadBalancers: 33,
  allowsRevisionHistoryUpdates: 33,
  allowsUnstartedJobUpdates: 36,
  ignoresControllerPrefix: 35,
  ignoresNetworkPolicyPrefixOnUpdate: 36,
  ignoresJobIdentityOnUpdate: 37,
  refusesShortRsaKeys: 33,
  validatesEndpointSliceIpv6Spelling: 33,
  validatesNodeSelectorValues: 33,
  validatesStatefulSetServiceName: 33,
  extendsDeviceTaints: 35,
  separatesCounterSets: 35,
  ignoresDeviceClassPrefix: 35,
  skipsUnchangedDeviceCapacity: 37,
  validatesCapacitySteps: 37,
  validatesDevicesDeclaratively: 37,
  refusesDevicesInUserNamespaces: 34,
  revisesPodLevelResources: 34,
  validatesInitRestartRules: 35,
  refusesInitRestartsOnResize: 36,
  allowsStoredSysAdmin: 37,
  requiresTemplateImageReferences: 37,
  validatesAutoscalerApiVersions: 34,
  validatesBindingTargets: 37,
  validatesBracketedUrlHosts: 34,
  refusesBracketsInUrlHosts: 35,
  validatesStatefulSetTemplates: 34,

  // Warnings
  warnsOfRecyclePolicy: 30,
  warnsOfMoreNodeLabels: 31,
  warnsOfMountOptionsAnnotation: 31,
  warnsOfEmptyProjections: 32,
  warnsOfMountableSecrets: 32,
  warnsOfOverlappingPaths: 32,
  warnsOfAllIpSpellings: 33,
  warnsOfNegativeRevisionHistory: 33,
  warnsOfPreferredNodeValues: 33,
  warnsOfRepeatedPortNames: 33,
  warnsOfDriverNameCase: 35,
  warnsOfHeadlessServiceFields: 34,
  warnsOfPreferClose: 35,
  warnsOfQuotaRequests: 35,
  warnsOfExternalIps: 36,
  warnsOfUnknownFormats: 34,
  warnsOfFormatsOfAllTypes: 36,
  warnsOfSetsOfCollections: 37,

  // How CEL is checked and run
  celChecksFormatStrings: 31,
  celChargesQuantities: 31,
  celChargesFormats: 32,
  celSearchesPastEnd: 32,
  celSearchesEmptyTextBackwards: 34,
  celChargesOptionalsBySize: 34,
  celEquatesNullFields: 34,
  celAllowsQuotedFields: 37,
  celBoundsEmptySearches: 37,
  celBoundsRanges: 37,
  celChargesAffixes: 37,
  celComparesListItemsByValue: 37,
  celKeepsSchemasInOptionals: 37,
  celPricesMatchesFunction: 37,
  celRefusesDurationOfInt: 37,
  celRefusesFallbacksOfValues: 37,

  // How the cost of CEL is estimated
  celEstimatesLoopSizes: 30,
  celEstimatesQuantities: 30,
  celEstimatesLibraryEquality: 32,
  celEstimatesUrlSizes: 32,
  celEstimatesIntOrStringSizes: 33,
  celEstimatesThroughVariables: 33,
  celEstimatesNameSizes: 37,
};

export type Change = keyof typeof CHANGES;

/**
 * Each with the first minor version that accepts it in a new expression. A stored expression may use it one version
 * sooner, so that a server can be rolled back.
 */
export const CEL_LIBRARIES = {
  literalValidators: 30,
  sets: 30,
  stringFormatting: 30,
  addresses: 31,
  optionalTypeName: 31,
  authorizerSelectors: 32,
  bareKeywords: 32,
  formats: 32,
  existsOne: 33,
  optionalLists: 33,
  twoVariableComprehensions: 33,
  semver: 34,
  lists: 35,
  includes: 38,
};

export type CelLibrary = keyof typeof CEL_LIBRARIES;

/** The libraries that a new expression may use just while a gate is on. */
export const LIBRARY_GATES: { readonly [Library in CelLibrary]?: FeatureGate } = {
  authorizerSelectors: 'AuthorizeWithSelectors',
};

/** The in-tree volume drivers that were removed, each with the first minor version that lacks it. */
export const REMOVED_DRIVERS = {
  photonPersistentDisk: 16,
  scaleIO: 22,
  flocker: 25,
  quobyte: 25,
  storageos: 25,
  glusterfs: 26,
  cephfs: 31,
  rbd: 31,
};

export type RemovedDriver = keyof typeof REMOVED_DRIVERS;

/** By `APIVERSION KIND`: the minor version that deprecated it, and what to use. */
export const DEPRECATED_KINDS = new Map<string, [since: number, successor: string]>([
  ['v1 Endpoints', [33, 'an EndpointSlice of discovery.k8s.io/v1']],
  ['flowcontrol.apiserver.k8s.io/v1beta3 FlowSchema', [29, 'flowcontrol.apiserver.k8s.io/v1']],
  ['flowcontrol.apiserver.k8s.io/v1beta3 PriorityLevelConfiguration', [29, 'flowcontrol.apiserver.k8s.io/v1']],
]);

const POLICIES = ['ValidatingAdmissionPolicy', 'ValidatingAdmissionPolicyBinding'];
const MUTATING_POLICIES = ['MutatingAdmissionPolicy', 'MutatingAdmissionPolicyBinding'];
const CLAIMS = ['ResourceClaim', 'ResourceClaimTemplate', 'ResourceSlice'];

/** The prereleases that a cluster is taken to serve if the config turns their gate on. Each has the fields and the rules of v1. */
export const GATED_APIS: readonly [gate: FeatureGate, apiVersion: string, first: number, kinds: string[]][] = [
  ['MutatingAdmissionPolicy', 'admissionregistration.k8s.io/v1alpha1', 32, MUTATING_POLICIES],
  ['MutatingAdmissionPolicy', 'admissionregistration.k8s.io/v1beta1', 34, MUTATING_POLICIES],
];

/**
 * Every alpha and beta API that a cluster of a known release can turn on, with the first minor version that cannot
 * serve it. Beyond the newest release, that is the one that Kubernetes has announced.
 */
export const PRERELEASE_ENDS: readonly [apiVersion: string, end: number, kinds: string[]][] = [
  ['admissionregistration.k8s.io/v1alpha1', 32, POLICIES],
  ['admissionregistration.k8s.io/v1alpha1', 38, MUTATING_POLICIES],
  ['admissionregistration.k8s.io/v1beta1', 34, POLICIES],
  ['admissionregistration.k8s.io/v1beta1', 40, MUTATING_POLICIES],
  ['authentication.k8s.io/v1alpha1', 32, ['SelfSubjectReview']],
  ['authentication.k8s.io/v1beta1', 33, ['SelfSubjectReview']],
  ['certificates.k8s.io/v1alpha1', 35, ['PodCertificateRequest']],
  ['certificates.k8s.io/v1alpha1', 37, ['ClusterTrustBundle']],
  ['certificates.k8s.io/v1beta1', 40, ['ClusterTrustBundle', 'PodCertificateRequest']],
  ['coordination.k8s.io/v1alpha1', 32, ['LeaseCandidate']],
  ['coordination.k8s.io/v1alpha2', 38, ['LeaseCandidate']],
  ['coordination.k8s.io/v1beta1', 39, ['LeaseCandidate']],
  ['networking.k8s.io/v1alpha1', 33, ['IPAddress', 'ServiceCIDR']],
  ['networking.k8s.io/v1beta1', 37, ['IPAddress', 'ServiceCIDR']],
  [
    'resource.k8s.io/v1alpha2',
    31,
    [...CLAIMS, 'PodSchedulingContext', 'ResourceClass', 'ResourceClaimParameters', 'ResourceClassParameters'],
  ],
  ['resource.k8s.io/v1alpha3', 32, ['PodSchedulingContext']],
  ['resource.k8s.io/v1alpha3', 34, [...CLAIMS, 'DeviceClass']],
  ['resource.k8s.io/v1alpha3', 39, ['DeviceTaintRule']],
  ['resource.k8s.io/v1alpha3', 42, ['ResourcePoolStatusRequest']],
  ['resource.k8s.io/v1beta1', 38, [...CLAIMS, 'DeviceClass']],
  ['resource.k8s.io/v1beta2', 39, [...CLAIMS, 'DeviceClass']],
  ['resource.k8s.io/v1beta2', 42, ['DeviceTaintRule']],
  ['scheduling.k8s.io/v1alpha1', 36, ['Workload']],
  ['scheduling.k8s.io/v1alpha2', 37, ['PodGroup', 'Workload']],
  // No end is announced for this one.
  ['scheduling.k8s.io/v1alpha3', Number.POSITIVE_INFINITY, ['CompositePodGroup', 'PodGroup', 'Workload']],
  ['scheduling.k8s.io/v1beta1', 43, ['PodGroup', 'Workload']],
  ['storage.k8s.io/v1alpha1', 35, ['VolumeAttributesClass']],
  ['storage.k8s.io/v1beta1', 37, ['VolumeAttributesClass']],
  ['storagemigration.k8s.io/v1alpha1', 35, ['StorageVersionMigration']],
  ['storagemigration.k8s.io/v1beta1', 40, ['StorageVersionMigration']],
];
