import type { JsonObject } from '../../object/json.js';
import { closest } from '../../object/suggest.js';
import type { Structural } from '../custom/structural.js';

export function misspeltFor(name: string, _holder: JsonObject, schema: Structural): string | undefined {
  return closest(name, schema.properties.keys());
}
