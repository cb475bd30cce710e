// Reads what Helm says of the values that a chart's schema refuses.
import { concealComplaint } from '../../object/secrets-in-complaint.js';

const HEADING = /values don't meet the specifications of the schema\(s\) in the following chart\(s\):\n/;
const CHART_LINE = /^(\S+):$/;
/** From Helm 3.18.5 on, with a JSON pointer. */
const WITH_POINTER = /^- at '(.*?)': (.*)/;
const WITH_DOTS = /^- (\S+): (.*)/;
const MISSING = /^missing propert(?:y|ies) (.*)|^(\S+) is required$/;
const ADDITIONAL = /^additional propert(?:y|ies) (.*) not allowed$|^Additional property (.+) is not allowed$/;

export interface Refusal {
  /** The name or the alias of the chart or subchart whose schema it is. */
  chart: string;
  /** From that chart's values. An index is a string too. */
  keys: string[];
  cause: 'missing' | 'additional' | 'value';
  reason: string;
}

/** Empty if Helm complains of something else. */
export function refusalsIn(stderr: string): Refusal[] {
  const [, list = ''] = stderr.split(HEADING);
  let chart = '';
  // A line that is indented tells why one of several alternatives does not fit, and belongs to the one before.
  const refusals = list.split(/\r?\n(?! )/).flatMap((text): Refusal[] => {
    chart = CHART_LINE.exec(text)?.[1] ?? chart;
    const [first = '', ...details] = concealComplaint(text).split('\n');
    const { keys, reason } = partsOf(first) ?? {};
    if (!keys || reason === undefined) return [];
    const each = (pattern: RegExp, cause: Refusal['cause'], reason: string): Refusal[] =>
      namesIn(pattern, first).map((name) => ({ chart, keys: [...keys, name], cause, reason }));
    const named = [...each(MISSING, 'missing', 'it is required'), ...each(ADDITIONAL, 'additional', 'it is unknown')];
    const why = details.map((line) => line.trim().slice(2)).join('; ');
    return named.length > 0 ? named : [{ chart, keys, cause: 'value', reason: why ? `${reason} (${why})` : reason }];
  });
  // Helm's order changes from run to run.
  return refusals.sort((a, b) => (`${a.chart}/${a.keys}` < `${b.chart}/${b.keys}` ? -1 : 1));
}

function partsOf(line: string): { keys: string[]; reason: string } | undefined {
  const [, pointer, reason = ''] = WITH_POINTER.exec(line) ?? [];
  const unescaped = (key: string): string => key.replaceAll('~1', '/').replaceAll('~0', '~');
  if (pointer !== undefined) return { keys: pointer.split('/').slice(1).map(unescaped), reason };
  const [, dotted, older = ''] = WITH_DOTS.exec(line) ?? [];
  return dotted === undefined ? undefined : { keys: dotted === '(root)' ? [] : dotted.split('.'), reason: older };
}

function namesIn(pattern: RegExp, line: string): string[] {
  const [, quoted, bare] = pattern.exec(partsOf(line)?.reason ?? '') ?? [];
  return bare ? [bare] : [...(quoted ?? '').matchAll(/'((?:[^'\\]|\\.)*)'/g)].map(([, name = '']) => name);
}
