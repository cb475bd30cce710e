// What the rules of a CRD ask about its stored version.
import type { apiextensions } from '../../../../release/types.js';
import type { Site } from '../../checks/index.js';

export type Definition = apiextensions.CustomResourceDefinition;

export const definitionAt = (site: Site): Definition => site.walk.object as Definition;

export const storedDefinitionAt = (site: Site): Definition | undefined => site.walk.old as Definition | undefined;

/** A manifest has no conditions, and is taken to have been established when it was applied. */
export function isEstablished(site: Site): boolean {
  const stored = storedDefinitionAt(site);
  if (!stored) return false;
  const { conditions = [] } = stored.status;
  return conditions.length === 0 || conditions.some(({ type, status }) => type === 'Established' && status === 'True');
}

/** Only the retired v1beta1 could turn preserveUnknownFields on, but such a CRD lives on under laxer rules. */
export const isLegacy = (site: Site): boolean => storedDefinitionAt(site)?.spec.preserveUnknownFields === true;
