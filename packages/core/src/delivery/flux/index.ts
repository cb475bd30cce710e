import { unfollowed } from '../outcomes.js';
import type { Tool } from '../tool.js';
import { helmRelease } from './helm-release.js';
import { fluxInstance } from './instance.js';
import { RESOURCE_SET } from './kinds.js';
import { kustomization } from './kustomization.js';

const resourceSet: Tool = {
  ...RESOURCE_SET,
  pathsOf: () => [],
  follow: async () => [
    unfollowed(['spec'], 'the templates of a ResourceSet are not rendered, so its objects were not checked'),
  ],
};

export const FLUX_TOOLS: readonly Tool[] = [kustomization, helmRelease, fluxInstance, resourceSet];
