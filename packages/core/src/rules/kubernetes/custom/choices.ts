// The wording for a value that is not in a schema's enum.

import { isPassword } from '../../../manifest/secrets.js';
import type { Json } from '../../../object/json.js';
import { getOrCreate } from '../../../object/maps.js';
import { listed, show } from '../../../object/show.js';
import { didYouMean } from '../../../object/suggest.js';
import type { Structural } from '../../../schema/custom/structural.js';

interface Choices {
  shown: string;
  texts: string[];
}

/** Kept for each schema, since an enum may be long, and many values may miss it. */
const known = new WeakMap<Structural, Choices>();

export function describeWrongChoice(value: Json, schema: Structural): string {
  if (isPassword(schema)) return 'the value is not among those that the schema allows';
  const { shown, texts } = getOrCreate(known, schema, () => choicesOf(schema));
  return `the value is ${show(value)}, but must be ${shown}${typeof value === 'string' ? didYouMean(value, texts) : ''}`;
}

function choicesOf(schema: Structural): Choices {
  const values = [...(schema.enum?.values() ?? [])].filter((value) => value !== null);
  return { shown: listed(values.map(show), 'or'), texts: values.filter((value) => typeof value === 'string') };
}
