import { listed, show } from '../../object/show.js';
import { closest } from '../../object/suggest.js';

export interface NearbyFields {
  /** The fields that may stand in this place. */
  siblings: Iterable<string>;
  /** Whether the enclosing map has a field of this name. */
  inParent: boolean;
  /** The siblings that have a field of this name. */
  holders: string[];
}

export function describeUnknownField(name: string, nearby: NearbyFields): string {
  const nearMiss = describeNearMiss(name, nearby);
  return `unknown field ${show(name)}${nearMiss ? `; ${nearMiss}` : ''}`;
}

/** Undefined unless the name looks misspelt or misplaced. */
export function describeNearMiss(name: string, { siblings, inParent, holders }: NearbyFields): string | undefined {
  const slip = closest(name, siblings);
  if (slip !== undefined) return `did you mean ${show(slip)}?`;
  if (inParent) return 'it belongs one level up';
  return holders.length > 0 ? `it belongs inside ${listed(holders.map(show), 'or', 3)}` : undefined;
}
