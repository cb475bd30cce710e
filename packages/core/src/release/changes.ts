// What changed in the API server with no feature gate. The names are Keelguard's own.
import type { FeatureGate } from './feature-gates.js';

/** Each with the first minor version that behaves so. */
export const CHANGES = {
  // Defaults
  ignoresSeccompAnnotations: 27,
  keepsNodePortsOnlyIfAllocating: 30,
  dropsDisabledVolumeFields: 31,
  countsPodGenerations: 33,
  addsNoAppArmorAnnotations: 34,

  // Validation
  allowsCsiDriverUpdates: 30,
  validatesTokenPaths: 30,
  allowsNoAdditionalPropertiesInCombinations: 31,
  validatesConversionCaBundle: 31,
  allowsKeptSelectableFields: 35,
  validatesNameFormatsInDefaults: 34,
  validatesNameFormats: 35,
  allowsUnicodeClassAliases: 35,
  allowsBareMacAddresses: 36,
  refusesColonsInHttpHosts: 36,
  countsExamplesInSchemas: 36,
  roundsToNearestWhole: 36,
  validatesNumberRanges: 36,
  validatesRevisionData: 31,
  allowsAttributesClassQuotaScope: 33,
  allowsKubeletPortOnLoadBalancers: 33,
  allowsRevisionHistoryUpdates: 33,
  refusesShortRsaKeys: 33,
  validatesEndpointSliceIpv6Spelling: 33,
  validatesNodeSelectorValues: 33,
  validatesStatefulSetServiceName: 33,
  refusesDevicesInUserNamespaces: 34,
  validatesAutoscalerApiVersions: 34,
  validatesBracketedUrlHosts: 34,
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
  warnsOfHeadlessServiceFields: 34,
  warnsOfUnknownFormats: 34,
  warnsOfFormatsOfAllTypes: 36,
  warnsOfSetsOfCollections: 37,

  // How CEL is checked and run
  celChecksFormatStrings: 31,
  celChargesQuantities: 31,
  celChargesFormats: 32,
  celSearchesPastEnd: 33,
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
