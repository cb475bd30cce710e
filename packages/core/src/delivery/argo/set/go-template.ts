// `{{ .name }}`, the syntax with goTemplate.
import type { Written } from '../../../manifest/written.js';
import { show } from '../../../object/show.js';
import type { Builder, BuildFailure } from '../../builds.js';
import { foreignFunctionIn, inHelmDialect, MISSING_MARK, type MissingKey, wordsIn } from './go-dialect.js';
import { GoEngine } from './go-engine.js';
import type { Filled, Syntax } from './syntax.js';

const NO_VALUE = '<no value>';
const PLAIN_FIELD = /\{\{\s*((?:\.[A-Za-z_]\w*)+)\s*\}\}/g;

export function goSyntax(builder: Builder, missingKey: MissingKey): Syntax {
  return async (template, parameters) => {
    const plain = fillPlainFields(template, parameters, missingKey);
    if (plain) return plain;
    const foreign = foreignFunctionIn(template);
    if (foreign) return { failure: { message: `Argo CD has no function ${show(foreign)}`, isCertain: true } };
    const { text, failure } = await GoEngine.of(builder).execute(
      inHelmDialect(template, missingKey),
      parameters.value ?? {},
    );
    if (failure) return failureOf(failure);
    if (!text.includes(NO_VALUE) || template.includes(NO_VALUE)) return { text };
    const absent = wordsIn(template).find(
      (word) => /^\.\w/.test(word) && fieldAt(word, parameters).value === undefined,
    );
    return { text, missing: absent ?? '' };
  };
}

/** Most templates only name strings, which takes no Helm. Undefined for any other. */
function fillPlainFields(template: string, parameters: Written, missingKey: MissingKey): Filled | undefined {
  if (template.replace(PLAIN_FIELD, '\0').match(/\{\{|\{\0/)) return undefined;
  const chains = [...template.matchAll(PLAIN_FIELD)].map(([, chain = '']) => chain);
  const odd = chains.filter((chain) => typeof fieldAt(chain, parameters).value !== 'string');
  if (odd.length > 0) return missingKey === 'error' ? lackOf(odd, parameters) : undefined;
  let whole: Written | undefined;
  const text = template.replace(PLAIN_FIELD, (action: string, chain: string) => {
    if (action === template) whole = fieldAt(chain, parameters);
    return String(fieldAt(chain, parameters).value);
  });
  return { text, whole };
}

function lackOf(chains: readonly string[], parameters: Written): Filled | undefined {
  const missing = chains.find((chain) => {
    const { value } = parameters.at(...chain.split('.').slice(1, -1));
    return (
      value === undefined || (typeof value === 'object' && !Object.hasOwn(value ?? {}, chain.split('.').at(-1) ?? ''))
    );
  });
  return missing === undefined ? undefined : { missing };
}

function fieldAt(chain: string, parameters: Written): Written {
  return parameters.at(...chain.split('.').slice(1));
}

/** Helm's message tells the way through the chart, and only its end is about the user's template. */
function failureOf({ message, isCertain }: BuildFailure): Filled {
  const missing = new RegExp(`${MISSING_MARK}\\[([$.][^\\]]*)\\]`).exec(message)?.[1];
  if (missing !== undefined) return { missing };
  const cause = message.replace(
    /^.*(?:templates\/(?:_\w+|results\.yaml)(?::\d+)*\)?:?|executing "[^"]*" at <.*>:)\s*/s,
    '',
  );
  return { failure: { message: cause, isCertain } };
}
