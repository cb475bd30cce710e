// Moves a finding from an object that a controller would make to the manifest that it is made from.
import { type FieldPath, isWithin } from './field-path.js';
import { doubted, type Finding } from './finding.js';

/** Plain data, since a question carries it between threads. */
export interface Relay {
  /** Where the made object's parts are written in the manifest. The first that holds a field counts. */
  places: readonly (readonly [made: FieldPath, written: FieldPath])[];
  /** What a refusal means for the manifest's own object. */
  consequence: string;
  /** Why the server may see another object. */
  doubt?: string;
}

export function relayed<Found extends Finding>(finding: Found, { places, consequence, doubt }: Relay): Found {
  const moved = (path: FieldPath): FieldPath => {
    const place = places.find(([made]) => isWithin(path, made));
    return place ? [...place[1], ...path.slice(place[0].length)] : [];
  };
  const { field, writtenAt, message } = finding;
  const told = {
    ...finding,
    field: moved(field),
    writtenAt: writtenAt && moved(writtenAt),
    message: `${message}; ${consequence}`,
  };
  return doubt ? doubted(told, doubt) : told;
}
