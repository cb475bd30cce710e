// Under Flux, a chart's `lookup` sees the cluster's objects. Here it finds nothing, which may be why a render fails.

/** The expression that failed, or the first words that a template gave to `fail` or `required`. */
const CLUE = /.*\bat <([^>]+?)(?:\.\.\.)?>:\s|execution error at \([^)]*\):\s+((?:[\w-]+ ?){1,3})/s;
const LOOKUP = /[({=]-? *lookup +["$.(]/;

/** @param texts are those of the chart's files */
export function mayFailByLookup(stderr: string, texts: readonly string[]): boolean {
  const [, expression, words] = CLUE.exec(stderr) ?? [];
  const clue = expression ?? words?.trim();
  if (!clue || expression?.startsWith('.Values')) return false;
  return texts
    .filter((text) => LOOKUP.test(text))
    .flatMap((text) => text.split(/\{\{-? *define /))
    .some((template) => {
      const at = template.lastIndexOf(clue);
      const lineEnd = `${template}\n`.indexOf('\n', at);
      return at >= 0 && LOOKUP.test(template.slice(0, lineEnd));
    });
}
