import type { Json } from '../../../object/json.js';

/** Undefined for what is not JSON. The parser's message is dropped, since it quotes the text. */
export function parseEmbeddedJson(text: string): Json | undefined {
  try {
    return JSON.parse(text) as Json;
  } catch {
    return undefined;
  }
}
