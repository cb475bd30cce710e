// Rewrites a Go template of Argo CD so that Helm gives the same text: they differ in functions, and in missing keys.

/** What `goTemplateOptions` makes of a key that a map lacks. Helm always has `zero`. */
export type MissingKey = 'default' | 'zero' | 'error';

/** Starts the message of a template that needs a missing key, which follows in brackets. */
export const MISSING_MARK = 'no-such-parameter';

/** Argo CD's own functions, and the test for `missingkey=error`. */
export const HELPERS = `
{{- define "argo.normalize" }}{{ regexReplaceAll "[^-a-z0-9.]" (lower .) "-" | trunc 253 | trimAll "-." }}{{ end }}
{{- define "argo.slugify" }}
  {{- $size := 50 }}{{ if gt (len .) 1 }}{{ $size = first . }}{{ end }}
  {{- $isSmart := true }}{{ if gt (len .) 2 }}{{ $isSmart = index . 1 }}{{ end }}
  {{- $slug := include "argo.normalize" (last .) }}
  {{- if not $isSmart }}{{ $slug = trunc $size $slug }}{{ end }}
  {{- $slug = regexReplaceAll "[-.]+" $slug "-" | trimAll "-" }}
  {{- if and $isSmart (gt $size 0) (gt (len $slug) $size) }}
    {{- $slug = regexReplaceAll "-[^-]*$" (trunc (add1 $size | int) $slug) "" | trunc $size }}
  {{- end }}
  {{- $slug }}
{{- end }}
{{- define "argo.map" }}
  {{- if hasPrefix "error " (get (fromYaml .) "Error" | toString) }}{{ fail "fromYaml expected YAML for a map" }}{{ end }}{{ . }}
{{- end }}
{{- define "argo.list" }}
  {{- if regexMatch "^error (converting YAML|unmarshaling JSON)" (fromYamlArray . | join "") }}
    {{- fail "fromYamlArray expected YAML for a list" }}
  {{- end }}{{ . }}
{{- end }}
{{- define "argo.json" }}{{ if hasKey (printf \`{"a":%s}\` . | fromJson) "Error" }}null{{ else }}{{ . }}{{ end }}{{ end }}
{{- define "argo.need" }}
  {{- $value := first . }}{{ $chain := index . 1 }}
  {{- range slice . 2 }}
    {{- if kindIs "map" $value }}
      {{- if not (hasKey $value .) }}{{ fail (printf "${MISSING_MARK}[%s]" $chain) }}{{ end }}
      {{- $value = index $value . }}
    {{- else if kindIs "invalid" $value }}{{ fail (printf "${MISSING_MARK}[%s]" $chain) }}
    {{- end }}
  {{- end }}1
{{- end }}`;

const HELM_ONLY =
  /^(?:include|tpl|required|lookup|getHostByName|(?:to|from|mustTo)Toml|fromJsonArray|toYamlPretty|mustToYaml)$/;
/** What stands in a function's place, and what its result is then piped to, since a named template takes one argument and gives text. */
const REPLACED = new Map<string, readonly [string, string?]>([
  ['normalize', ['include "argo.normalize"']],
  ['slugify', ['list', 'include "argo.slugify"']],
  // Helm's own give their errors as data, and its fromJson reads nothing but maps.
  ['fromYaml', ['include "argo.map"', 'fromYaml']],
  ['fromYamlArray', ['include "argo.list"', 'fromYamlArray']],
  ['fromJson', ['include "argo.json"', 'mustFromJson']],
]);
const QUOTED = String.raw`"(?:\\.|[^"\\\n])*"|\x60[^\x60]*\x60|'(?:\\.|[^'\\\n])*'`;
const ACTION = new RegExp(String.raw`(\{\{(?:-\s)?)(\/\*[^]*?\*\/|(?:${QUOTED}|[^"'\x60])*?)((?:\s-)?\}\})`, 'g');
const NAME = String.raw`[A-Za-z_\x80-\uffff][\w\x80-\uffff]*`;
/** Blanks, a literal, a number, fields after a bracket, a chain of fields, a name, or any other character. */
const TOKEN = new RegExp(
  String.raw`\s+|${QUOTED}|\d[\w.]*|\)(?:\.${NAME})*|(?:\$\w*)?(?:\.${NAME})+|\$?${NAME}|:=|[^]`,
  'g',
);
const CHAIN = new RegExp(String.raw`^(\$\w*)?((?:\.${NAME})+)$`);
/** Argo CD keeps these as maps of strings, where what is missing is empty rather than nil. */
const STRING_MAP = /\.(?:metadata\.(?:labels|annotations)|values)$/;
const BEFORE_COMMAND = ['', '(', '|', ':=', '=', 'if', 'with', 'range'];

/** The names of the functions that it calls, and its chains of fields. */
export function wordsIn(template: string): string[] {
  return [...template.matchAll(ACTION)].flatMap(([, , body = '']) => tokensOf(body));
}

/** A function that Helm has, and Argo CD does not. */
export function foreignFunctionIn(template: string): string | undefined {
  return wordsIn(template).find((word) => HELM_ONLY.test(word));
}

export function inHelmDialect(template: string, missingKey: MissingKey): string {
  return template.replace(ACTION, (whole: string, open: string, body: string, close: string) =>
    body.startsWith('/*') ? whole : `${open}${translated(tokensOf(body), missingKey)} ${close}`,
  );
}

function tokensOf(body: string): string[] {
  return body.startsWith('/*') ? [] : (body.match(TOKEN) ?? []);
}

function translated(tokens: readonly string[], missingKey: MissingKey): string {
  const words = tokens.flatMap((text, at) => (text.trim() ? { text, at } : []));
  const output = [...tokens];
  const wordAt = (index: number): string => words[index]?.text ?? '';
  const endsCommand = (index: number): boolean => /^(?:\||\)|$)/.test(wordAt(index));
  for (const [index, { text, at }] of words.entries()) {
    const isMethodCall = BEFORE_COMMAND.includes(wordAt(index - 1)) && !endsCommand(index + 1);
    if (CHAIN.test(text) && !isMethodCall) output[at] = chainOf(text, missingKey);
    else if (text === 'index' && STRING_MAP.test(wordAt(index + 1)) && endsCommand(index + 3)) output[at] = 'get';
    else output[at] = REPLACED.get(text)?.[0] ?? text;
  }
  for (const [index, { text }] of words.entries()) {
    const next = REPLACED.get(text)?.[1];
    if (!next) continue;
    let last = index;
    for (let depth = 0; last + 1 < words.length && (depth > 0 || !endsCommand(last + 1)); last++)
      depth += wordAt(last + 1) === '(' ? 1 : wordAt(last + 1).startsWith(')') ? -1 : 0;
    output[words[last]?.at ?? 0] += ` | ${next}`;
  }
  return output.join('');
}

/** In brackets, a missing key gives Go's "no value", whose fields have none either. */
function chainOf(chain: string, missingKey: MissingKey): string {
  const [, variable = '', fields = ''] = CHAIN.exec(chain) ?? [];
  const keys = fields.slice(1).split('.');
  if (missingKey === 'zero') {
    const parent = chain.slice(0, chain.lastIndexOf('.'));
    return STRING_MAP.test(parent) ? `(get ${parent} "${keys.at(-1)}")` : chain;
  }
  const lenient = keys.reduce((inner, key) => `(${inner}.${key})`, variable);
  if (missingKey === 'default') return lenient;
  const names = [chain, ...keys].map((name) => `"${name}"`).join(' ');
  return `(and (include "argo.need" (list ${variable || '.'} ${names})) ${lenient})`;
}
