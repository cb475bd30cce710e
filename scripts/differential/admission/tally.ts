// Counts the trials of an admission run, and prints the counts.
import { canonicalJson } from '../../../packages/core/src/object/json.js';
import { getOrCreate } from '../../../packages/core/src/object/maps.js';
import { printable } from '../../../packages/core/src/report/terminal.js';
import { shortened } from '../cases.js';
import { groupBy } from '../lists.js';
import { percent } from '../report.js';
import { causeOf, differsInWarning, foretoldBy, type Score, scoreOf, type Trial } from './score.js';

export const LEAST_CAUGHT_PERCENT = 99;

const EXAMPLES_PER_GROUP = 3;
const MESSAGE_CHARACTERS = 300;

type Category = Exclude<Score, 'agreed'> | 'other warning';

class Counts {
  cases = 0;
  /** Wholly or in part. */
  refused = 0;
  caught = 0;
  agreed = 0;
}

export class AdmissionTally {
  readonly total = new Counts();
  readonly byController = new Counts();
  readonly partial = new Counts();
  /** The workloads whose controller was refused something, by what the check said of that. */
  readonly foretold = { error: 0, warning: 0, nothing: 0 };
  readonly byCause = new Map<string, Counts>();
  readonly byKind = new Map<string, Counts>();
  readonly bySurroundings = new Map<string, Counts>();
  readonly disagreements: (Trial & { category: Category })[] = [];
  /** Cases in which the cluster, asked again, gave another outcome. */
  unsteady = 0;

  add(trial: Trial): void {
    const score = scoreOf(trial);
    const { outcome, isByController } = trial.server;
    const isRefused = outcome !== 'accepted';
    const row = (rows: Map<string, Counts>, name: string): Counts => getOrCreate(rows, name, () => new Counts());
    const rows = [
      this.total,
      row(this.byKind, trial.subject.kind),
      ...sortsAround(trial).map((sort) => row(this.bySurroundings, sort)),
      ...(isRefused ? [row(this.byCause, causeOf(trial))] : []),
      ...(isByController ? [this.byController] : []),
      ...(outcome === 'partial' ? [this.partial] : []),
    ];
    for (const counts of rows) {
      counts.cases++;
      counts.refused += Number(isRefused);
      counts.caught += Number(isRefused && score === 'agreed');
      counts.agreed += Number(score === 'agreed');
    }
    if (isByController && isRefused) this.foretold[foretoldBy(trial)]++;
    if (score !== 'agreed') this.disagreements.push({ category: score, ...trial });
    else if (differsInWarning(trial)) this.disagreements.push({ category: 'other warning', ...trial });
  }

  count(category: Category): number {
    return this.disagreements.filter((one) => one.category === category).length;
  }

  get caughtPercent(): number {
    return this.total.refused === 0 ? 0 : (100 * this.total.caught) / this.total.refused;
  }

  get passes(): boolean {
    return this.count('false alarm') + this.count('crash') === 0 && this.caughtPercent >= LEAST_CAUGHT_PERCENT;
  }

  toJsonLines(): string {
    return this.disagreements.map((one) => `${canonicalJson(JSON.parse(JSON.stringify(one)))}\n`).join('');
  }

  format(): string {
    const { total, byController, partial, foretold } = this;
    const lines = [
      ...this.#examples(),
      ...table("The server's cause", this.byCause),
      ...table('Kind', this.byKind),
      ...table('In a namespace with', this.bySurroundings),
      `${byController.cases} workloads reached kube-controller-manager, and ${byController.agreed} verdicts agree with it`,
      `${byController.refused} of them were refused pods or claims, ${partial.cases} only in part: ` +
        `${foretold.error} have an error for that cause, ${foretold.warning} only a warning, and ${foretold.nothing} nothing`,
      `${this.count('other warning')} warnings of Pod Security differ; the cluster changed its answer in ${this.unsteady} cases`,
      `${total.cases} cases, ${total.refused} refused, caught ${percent(this.caughtPercent)}, ` +
        `${this.count('false alarm')} false alarms, ${this.count('crash')} crashes`,
    ];
    return `${lines.map((line) => printable(line)).join('\n')}\n`;
  }

  #examples(): string[] {
    const groups = groupBy(this.disagreements, (one) => {
      const rule = one.findings.find(({ severity }) => severity === 'error')?.rule;
      return `${one.category}: ${rule ?? (one.server.message ? causeOf(one) : 'Pod Security')}`;
    });
    return [...groups].flatMap(([heading, group]) => [
      `== ${heading} (${group.length})`,
      ...group.slice(0, EXAMPLES_PER_GROUP).flatMap(describe),
      '',
    ]);
  }
}

function sortsAround({ surroundings }: Trial): string[] {
  const text = JSON.stringify(surroundings);
  const marks = {
    'Pod Security': 'pod-security.kubernetes.io/',
    LimitRange: '"LimitRange"',
    quota: '"ResourceQuota"',
    'quota scopes': '"scope',
  };
  return Object.entries(marks).flatMap(([sort, mark]) => (text.includes(mark) ? sort : []));
}

function table(title: string, rows: ReadonlyMap<string, Counts>): string[] {
  const line = (name: string, ...cells: (string | number)[]): string =>
    name.padEnd(32) + cells.map((cell) => String(cell).padStart(9)).join('');
  const sorted = [...rows].sort(([, a], [, b]) => b.cases - a.cases);
  return [
    line(title, 'cases', 'refused', 'caught'),
    ...sorted.map(([name, { cases, refused, caught }]) => line(name, cases, refused, caught)),
    '',
  ];
}

function describe({ subject, server, findings }: Trial): string[] {
  const oneLine = (text: string): string => shortened(text.replace(/\s+/g, ' '), MESSAGE_CHARACTERS);
  const told = findings.filter(({ rule }) => !rule.startsWith('references/')).slice(0, 2);
  return [
    `  ${subject.kind}, ${server.outcome}: ${oneLine(server.message || server.warnings.join(' '))}`,
    ...told.map(({ severity, field, message }) => `    ours: ${oneLine(`${severity} ${field}: ${message}`)}`),
  ];
}
