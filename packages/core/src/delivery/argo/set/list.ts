import { embeddedIn } from '../../../manifest/embedded.js';
import type { Written } from '../../../manifest/written.js';
import { isObject } from '../../../object/json.js';
import { typeName } from '../../../object/show.js';
import { renderFailed } from '../../../rules/rendering.js';
import type { Field } from '../spec/field.js';
import { mapOf } from '../spec/merge.js';
import { holdsUnknown } from '../spec/placeholders.js';
import type { Generating } from './generating.js';
import { Halt } from './halt.js';
import type { Row } from './parameters.js';

export async function generateList(options: Field, { templates, deliverer }: Generating): Promise<Row[]> {
  const elements = options
    .at('elements')
    .items()
    .map((element) => {
      if (!isObject(element.value))
        throw new Halt(
          element.refusal(renderFailed, `expected a map of parameters, but found ${typeName(element.value)}`),
        );
      return templates.isGo ? element.written : flatElement(element);
    });
  const text = options.at('elementsYaml');
  const more = embeddedIn(text.written);
  const isList = more.value === null || (Array.isArray(more.value) && more.value.every(isObject));
  if (text.text && !isList) {
    const message = 'expected YAML for a list of maps';
    throw new Halt(holdsUnknown(text.text, deliverer) ? text.unfollowed(message) : text.refusal(renderFailed, message));
  }
  return [...elements, ...more.items()].map((parameters) => ({ parameters, inputs: [] }));
}

function flatElement(element: Field): Written {
  const members = Object.keys(element.value ?? {}).flatMap((key): [string, Field][] =>
    key === 'values' && isObject(element.at(key).value)
      ? element
          .at(key)
          .entries()
          .map(([name, field]) => [`values.${name}`, field])
      : [[key, element.at(key)]],
  );
  for (const [key, field] of members) {
    if (typeof field.value === 'string' && key !== 'values') continue;
    const found = typeName(field.value);
    const message =
      key === 'values'
        ? `expected a map of strings, but found ${found}`
        : `without goTemplate a parameter must be a string, but this is ${found}`;
    throw new Halt(field.refusal(renderFailed, message));
  }
  return mapOf(members.map(([key, { written }]) => [key, written]));
}
