// `{{name}}`, the syntax without goTemplate. A tag that is no parameter stays as it is.
import type { Written } from '../../../manifest/written.js';
import type { Filled } from './syntax.js';

const TAG = /\{\{(.*?)\}\}/gs;

export async function fillFastTemplate(template: string, parameters: Written): Promise<Filled> {
  if (!/\{\{.*\}\}/.test(template)) return { text: template };
  if (template.replace(TAG, '\0').includes('{{'))
    return { failure: { message: 'a "{{" has no "}}" to end it', isCertain: true } };
  let whole: Written | undefined;
  const text = template.replace(TAG, (tag: string, name: string) => {
    const parameter = parameters.at(name.trim());
    if (!name.trim() || typeof parameter.value !== 'string') return tag;
    if (tag === template) whole = parameter;
    return parameter.value;
  });
  return { text, whole };
}

/** The names in the tags that are left. */
export function unfilledIn(template: string, parameters: Written): string[] {
  const names = [...template.matchAll(TAG)].map(([, name = '']) => name.trim());
  return names.filter((name) => typeof parameters.at(name).value !== 'string');
}
