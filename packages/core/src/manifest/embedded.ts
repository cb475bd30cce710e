// YAML inside a string, such as an inline patch or a block of Helm values.
import { documentsOf, inside } from './offsets.js';
import { ReadFault } from './read-fault.js';
import { Written } from './written.js';

/** What the string stands for: its first document, or null. It has no value if it is no string, or does not parse. */
export function embeddedIn(text: Written): Written {
  const documents = documentsIn(text);
  return documents?.[0] ?? text.as(documents && null);
}

/** Those that are not empty. Undefined if it is no string, or one of them does not parse. */
export function documentsIn(text: Written): Written[] | undefined {
  if (typeof text.value !== 'string') return undefined;
  const all: Written[] = [];
  for (const [index, document] of documentsOf(text.value).entries()) {
    const content = document.take();
    if (content instanceof ReadFault) return undefined;
    if (content.value !== null)
      all.push(new Written(content.value, (field) => text.placeOf([inside(index), ...field])));
  }
  return all;
}
