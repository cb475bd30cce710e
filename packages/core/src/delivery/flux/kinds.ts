import type { ObjectType } from '../tool.js';

export const KUSTOMIZATION: ObjectType = { group: 'kustomize.toolkit.fluxcd.io', kind: 'Kustomization' };
export const HELM_RELEASE: ObjectType = { group: 'helm.toolkit.fluxcd.io', kind: 'HelmRelease' };
export const ARTIFACT_GENERATOR: ObjectType = { group: 'source.extensions.fluxcd.io', kind: 'ArtifactGenerator' };
export const FLUX_INSTANCE: ObjectType = { group: 'fluxcd.controlplane.io', kind: 'FluxInstance' };
export const RESOURCE_SET: ObjectType = { group: 'fluxcd.controlplane.io', kind: 'ResourceSet' };
export const SOURCE_GROUP = 'source.toolkit.fluxcd.io';
/** The name that Flux's bootstrap gives its source and its Kustomization. */
export const BOOTSTRAP_SOURCE = 'flux-system';
