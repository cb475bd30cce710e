import { isInt64 } from '../../../object/json.js';
import { show } from '../../../object/show.js';
import type { meta } from '../../../release/types.js';
import type { Check } from '../checks/index.js';

/** An annotation that the server reads as a field of a retired API version. */
export function integerAnnotation(key: string, accepts: RegExp, form: string): Check<meta.ObjectMeta> {
  return ({ annotations }, site) => {
    const value = annotations?.[key];
    if (value !== undefined && !(accepts.test(value) && isInt64(BigInt(value))))
      site.at('annotations', { key }).invalid(`${show(value)} is not ${form}; remove the annotation`);
  };
}
