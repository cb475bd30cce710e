import type { KindChecks } from '../checks/index.js';
import { definition } from './definition.js';

export const CRD_KINDS: KindChecks = { 'apiextensions.k8s.io/v1 CustomResourceDefinition': definition };
