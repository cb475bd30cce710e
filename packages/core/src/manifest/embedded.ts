// YAML inside a string, such as an inline patch or a block of Helm values.
import { attemptParse } from './document.js';
import { ReadFault } from './read-fault.js';
import { Written } from './written.js';
import { parseYaml } from './yaml.js';

/** What the string stands for. It has no value if it is no string, or does not parse. */
export function embeddedIn({ value }: Written): Written {
  const content = typeof value === 'string' ? attemptParse(value, parseYaml) : undefined;
  return new Written(!content || content instanceof ReadFault ? undefined : content.value);
}
