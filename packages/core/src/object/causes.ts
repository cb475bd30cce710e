// A mutation that makes an object invalid is one fault, which the mutator tells better than validation does.
import { formatPath } from './field-path.js';
import type { Finding } from './finding.js';

/** Joins the two lists. An explanation replaces the refusal of its field, and is dropped if there is no refusal. */
export function withCauses<Found extends Finding>(ofValidation: Found[], ofMutation: readonly Found[]): Found[] {
  if (!ofMutation.some(({ isCause }) => isCause)) return ofValidation.concat(ofMutation);
  const placeOf = ({ field }: Found): string => formatPath(field);
  const refused = new Set(ofValidation.map(placeOf));
  const explained = new Set(ofMutation.filter(({ isCause }) => isCause).map(placeOf));
  return [
    ...ofValidation.filter((finding) => !explained.has(placeOf(finding))),
    ...ofMutation.filter((finding) => !finding.isCause || refused.has(placeOf(finding))),
  ];
}
