import { type RuleFinding, tooLong, under } from '../../object/finding.js';
import type { KubeObject } from '../../object/identity.js';
import { MAX_REQUEST_BYTES } from '../../object/sizes.js';
import { size } from '../../rules/kubernetes/decoding.js';

/** Quotes, escapes and UTF-8 make JSON longer than the YAML that it came from, but not by more than this. */
const MAX_GROWTH = 6;

/** `characters` is the length of the object's text, which spares nearly every object the cost of being measured. */
export function checkRequestSize(object: KubeObject, characters: number): RuleFinding | undefined {
  if (characters * MAX_GROWTH <= MAX_REQUEST_BYTES) return undefined;
  const bytes = Buffer.byteLength(
    JSON.stringify(object, (_, value) => (typeof value === 'bigint' ? Number(value) : value)),
  );
  if (bytes <= MAX_REQUEST_BYTES) return undefined;
  return under(
    size,
    tooLong([], `the object has ${bytes} bytes as JSON, but the server takes at most ${MAX_REQUEST_BYTES}`),
  );
}
