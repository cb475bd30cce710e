// Finds the schema that a fieldPath or an entry of selectableFields names.

import { show } from '../../../../object/show.js';
import { didYouMean } from '../../../../object/suggest.js';
import { type Check, syntax } from '../../checks/index.js';
import { namesIn } from '../../custom/cel/json-path.js';
import { propertyNamesOf, propertyOf, type Schema, valuesOf } from './nodes.js';

/** `endProblem` judges the schema that the path leads to. Its answer follows the path in a sentence. */
export function pathIn(
  root: Schema,
  { allowsBrackets }: { allowsBrackets: boolean },
  endProblem?: (path: string, end: Schema) => string | undefined,
): Check<string> {
  return syntax((path) => {
    const names = namesIn(path, allowsBrackets);
    if (!names) return `is not a path such as ".a.b"${allowsBrackets ? ` or ".a['b.c']"` : ''}, with no index`;
    let schema = root;
    for (const name of names) {
      const isMap = !schema.properties && schema.additionalProperties !== undefined;
      const inner = isMap ? (valuesOf(schema) ?? {}) : propertyOf(schema, name);
      if (!inner)
        return `names the field ${show(name)}, which the schema does not have there${didYouMean(name, propertyNamesOf(schema))}`;
      schema = inner;
    }
    return endProblem?.(path, schema);
  });
}
