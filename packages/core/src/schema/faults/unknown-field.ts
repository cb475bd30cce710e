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

export function describeUnknownField(name: string, { siblings, inParent, holders }: NearbyFields): string {
  const unknown = `unknown field ${show(name)}`;
  const slip = closest(name, siblings);
  if (slip !== undefined) return `${unknown}; did you mean ${show(slip)}?`;
  if (inParent) return `${unknown}; it belongs one level up`;
  return holders.length > 0 ? `${unknown}; it belongs inside ${listed(holders.map(show), 'or', 3)}` : unknown;
}
