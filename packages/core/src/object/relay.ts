// Moves a finding from an object as admission sees it, which a controller may have made, to the manifest.
import { type FieldPath, formatPath, isWithin } from './field-path.js';
import { doubted, type Finding, type RuleFinding, splitAtDoubt, under } from './finding.js';
import { type MutationTrace, retraced } from './mutation-trace.js';
import type { RuleInfo } from './rule.js';

/** A part of a made object, and where it comes from. A `derived` one is no copy, so their members do not correspond. */
export type Place = readonly [made: FieldPath, written: FieldPath, how?: 'derived'];

/** One object on the way from the made one to the manifest. */
export interface Step {
  trace?: MutationTrace;
  /** The first that holds a field counts. The manifest itself has none. */
  places?: readonly Place[];
}

/** Plain data, since a question carries it between threads. */
export interface Relay {
  steps: readonly Step[];
  made?: {
    kind: string;
    name: string;
    /** Such as "the Deployment's pods". */
    subject: string;
    /** What its refusal means for the manifest's own object. */
    consequence: string;
  };
  /** Why the server may see another object. */
  doubt?: string;
}

export function writtenPlaceOf(path: FieldPath, places: readonly Place[]): FieldPath {
  const [made, written = [], how] = places.find(([one]) => isWithin(path, one)) ?? [];
  return made && how !== 'derived' ? [...written, ...path.slice(made.length)] : written;
}

/** `severity` is the default of the finding's rule. */
export function relayed<Found extends Finding>(
  finding: Found,
  { steps, made, doubt }: Relay,
  severity: RuleInfo['severity'] = 'error',
): Found {
  const isError = (finding.severity ?? severity) === 'error';
  let told = made ? withConsequence(finding, made, isError) : finding;
  for (const { trace, places } of steps) {
    told = retraced(told, trace);
    if (!places) continue;
    const { field, writtenAt } = told;
    told = { ...told, field: writtenPlaceOf(field, places), writtenAt: writtenAt && writtenPlaceOf(writtenAt, places) };
  }
  return doubt && isError && !finding.outlastsMutation ? doubted(told, doubt) : told;
}

function withConsequence<Found extends Finding>(
  finding: Found,
  { kind, name, subject, consequence }: NonNullable<Relay['made']>,
  isError: boolean,
): Found {
  const [claim, doubt] = splitAtDoubt(finding);
  const refuses = isError && (!finding.isUncertain || doubt !== '');
  const outcome = finding.consequence ?? (refuses ? consequence : undefined);
  const told = outcome === undefined ? `${claim.replace(/\.$/, '')} (for ${subject})` : followedBy(claim, outcome);
  return { ...finding, message: told + doubt, made: { kind, name, field: finding.field } };
}

function followedBy(claim: string, outcome: string): string {
  if (!outcome) return claim;
  if (/[?!]$/.test(claim)) return `${claim} ${outcome.charAt(0).toUpperCase()}${outcome.slice(1)}`;
  return `${claim.replace(/\.$/, '')}; ${outcome}`;
}

/** Relays the findings of one manifest. A policy that matches a workload and its pods says each thing only once. */
export class Teller {
  /** For each thing that a policy has said, the kind that it first said it of. */
  #said: Map<string, string | undefined> | undefined;

  tell(rule: Pick<RuleInfo, 'id' | 'severity'>, findings: readonly Finding[], relay?: Relay): RuleFinding[] {
    const news = rule.id.startsWith('policy/') ? findings.filter((one) => this.#isNews(rule.id, one, relay)) : findings;
    return news.map((finding) => under(rule, relay ? relayed(finding, relay, rule.severity) : finding));
  }

  #isNews(rule: string, { field, message, severity, isUncertain }: Finding, relay: Relay | undefined): boolean {
    const key = [rule, formatPath(field), severity, isUncertain === true, message].join('\n');
    const kind = relay?.made?.kind;
    this.#said ??= new Map();
    if (!this.#said.has(key)) this.#said.set(key, kind);
    return this.#said.get(key) === kind;
  }
}
