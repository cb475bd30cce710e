// Runs Go templates through Helm, as many at a time as are waiting.
import type { Json } from '../../../object/json.js';
import { canonicalJson, listAt, stringAt } from '../../../object/json.js';
import { getOrCreate, groupBy } from '../../../object/maps.js';
import { stringifyJson } from '../../../object/stringify.js';
import type { Builder, BuildFailure, Copy } from '../../builds.js';
import { declaredIn } from '../../declared.js';
import { HELPERS } from './go-dialect.js';

export type Executed = { text: string; failure?: undefined } | { text?: undefined; failure: BuildFailure };

interface Execution {
  template: string;
  /** As JSON. */
  data: string;
  end(result: Executed): void;
  fail(error: unknown): void;
}

const CHART = 'argo';
/** In JSON, Helm does not take `<no value>` out of the results. */
const MAIN = `{{- $work := .Files.Get "work.json" | mustFromJson }}{{ $data := $work.data }}
apiVersion: v1
kind: ConfigMap
metadata: {name: results}
results:
{{- range $work.executions }}
- "{{ include (printf "${CHART}/templates/_%s" .template) (index $data (int .data) | mustFromJson) | b64enc }}"
{{- end }}
`;

const engines = new WeakMap<Builder, GoEngine>();

export class GoEngine {
  readonly #results = new Map<string, Map<string, Promise<Executed>>>();
  #waiting: Execution[] = [];
  #running: Promise<void> = Promise.resolve();

  private constructor(private readonly builder: Builder) {}

  /** An ApplicationSet is followed several times, and its templates run once. */
  static of(builder: Builder): GoEngine {
    return getOrCreate(engines, builder, () => new GoEngine(builder));
  }

  /** @param template is in Helm's dialect */
  execute(template: string, value: Json): Promise<Executed> {
    const data = canonicalJson(value);
    const results = getOrCreate(this.#results, data, () => new Map());
    return getOrCreate(
      results,
      template,
      () =>
        new Promise((end, fail) => {
          if (this.#waiting.push({ template, data, end, fail }) === 1)
            this.#running = this.#running.then(() => this.#runWaiting());
        }),
    );
  }

  async #runWaiting(): Promise<void> {
    // All that is ready to ask gets its turn first.
    await new Promise((resume) => setTimeout(resume));
    const executions = this.#waiting;
    this.#waiting = [];
    await this.#settle(executions).catch((error: unknown) => {
      for (const { fail } of executions) fail(error);
    });
  }

  /** One failure ends a run, so the templates are halved until it is known which it is. */
  async #settle(executions: readonly Execution[]): Promise<void> {
    const groups = [...groupBy(executions, ({ template }) => template).values()];
    const { texts, failure } = await this.#run(groups);
    if (!failure) for (const [index, { end }] of groups.flat().entries()) end({ text: texts[index] ?? '' });
    else if (executions.length === 1) executions[0]?.end({ failure });
    else if (groups.length > 1) for (const half of halves(groups)) await this.#settle(half.flat());
    else await this.#settleOne(executions);
  }

  /** A template that fails with both halves of its data is taken to fail with all of it, which bounds the runs. */
  async #settleOne(executions: readonly Execution[]): Promise<void> {
    const parts = halves(executions);
    const runs = await Promise.all(parts.map((part) => this.#run([part])));
    for (const [index, part] of parts.entries()) {
      const run = runs[index];
      if (!run?.failure) for (const [at, { end }] of part.entries()) end({ text: run?.texts[at] ?? '' });
      else if (part.length > 1 && !runs.every((one) => one.failure)) await this.#settleOne(part);
      else for (const { end } of part) end({ failure: run.failure });
    }
  }

  async #run(groups: readonly (readonly Execution[])[]): Promise<{ texts: string[]; failure?: BuildFailure }> {
    const data = new Map<string, number>();
    const executions = groups.flatMap((group, template) =>
      group.map((one) => ({ template: String(template), data: getOrCreate(data, one.data, () => data.size) })),
    );
    const tree = this.builder.compose(
      new Map<string, Copy>([
        ['Chart.yaml', { text: `apiVersion: v2\nname: ${CHART}\nversion: 1.0.0\n` }],
        ['work.json', { text: stringifyJson({ data: [...data.keys()], executions }) }],
        ['templates/results.yaml', { text: MAIN }],
        ['templates/_helpers', { text: HELPERS }],
        ...groups.map(([first], index): [string, Copy] => [`templates/_${index}`, { text: first?.template ?? '' }]),
      ]),
    );
    const build = { tree, chart: '', release: CHART, namespace: 'default', mode: 'template', values: [] } as const;
    const { files, failures } = await this.builder.helm(build);
    const results = listAt(files.flatMap(declaredIn)[0]?.object, 'results');
    return { texts: results.map((one) => Buffer.from(stringAt(one), 'base64').toString()), failure: failures[0] };
  }
}

function halves<Item>(items: readonly Item[]): Item[][] {
  const middle = Math.ceil(items.length / 2);
  return [items.slice(0, middle), items.slice(middle)];
}
