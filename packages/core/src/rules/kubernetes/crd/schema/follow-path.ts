// Finds the schema that a fieldPath or an entry of selectableFields names.
import { show } from '../../../../object/show.js';
import { didYouMean } from '../../../../object/suggest.js';
import { namesIn } from '../../custom/cel/json-path.js';
import { propertyNamesOf, propertyOf, type Schema, valuesOf } from './nodes.js';

/** `problem` follows the path in a sentence. */
export function followPath(
  path: string,
  root: Schema,
  { allowsBrackets }: { allowsBrackets: boolean },
): { schema: Schema } | { problem: string } {
  const names = namesIn(path, allowsBrackets);
  if (!names)
    return { problem: `is not a path such as ".a.b"${allowsBrackets ? ` or ".a['b.c']"` : ''}, with no index` };
  let schema = root;
  for (const name of names) {
    const isMap = !schema.properties && schema.additionalProperties !== undefined;
    const inner = isMap ? (valuesOf(schema) ?? {}) : propertyOf(schema, name);
    if (!inner) {
      const slip = didYouMean(name, propertyNamesOf(schema));
      return { problem: `names the field ${show(name)}, which the schema does not have there${slip}` };
    }
    schema = inner;
  }
  return { schema };
}
