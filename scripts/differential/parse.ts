import { ReadFault } from '../../packages/core/src/manifest/read-fault.js';
import type { Source } from '../../packages/core/src/manifest/source.js';
import { splitDocuments } from '../../packages/core/src/manifest/split.js';
import type { Json } from '../../packages/core/src/object/json.js';
import { UserError } from '../../packages/core/src/object/user-error.js';

/** Unlike JSON.parse, it keeps all 64 bits of an integer. */
export function parseJson(source: Source): Json {
  const [document] = splitDocuments(source);
  const content = document?.take();
  if (content instanceof ReadFault) throw new UserError(`${source.file}: ${content.message}`);
  return content?.value ?? null;
}
