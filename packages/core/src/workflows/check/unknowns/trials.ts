// Judges an object with one set of stand-ins after another, and keeps the findings that no value would change.
import { decode, type FromManifest, type Judgement, judge } from '../../../engine/judge.js';
import type { Ruleset } from '../../../engine/ruleset.js';
import { type FieldPath, formatPath, isWithin, keyOfSegment, valueIn } from '../../../object/field-path.js';
import type { RuleFinding } from '../../../object/finding.js';
import type { KubeObject } from '../../../object/identity.js';
import { canonicalJson, countValues, isObject, type Json, stringAt } from '../../../object/json.js';
import { distinctBy } from '../../../object/maps.js';
import { show } from '../../../object/show.js';
import * as decoding from '../../../rules/kubernetes/decoding.js';
import { isRefusal, subjects } from '../../../rules/kubernetes/subjects.js';
import type { Gap, Splitter } from './gaps.js';
import { guessesFor } from './guesses.js';
import { alignedWith } from './old-version.js';
import { type Choice, StandIns } from './stand-ins.js';

/** The values that all trials of one object may go through, which takes about a second. */
const MAX_EFFORT = 1_000_000;
const OF_SHAPE = [decoding.unknownField.id, decoding.type.id, decoding.format.id];
/** No other value has a say in these. */
const OF_ONE_FIELD = [...OF_SHAPE, decoding.apiVersion.id, decoding.unknownKind.id];

export class Trials {
  /** With a name in place of each placeholder. */
  readonly plain: Judgement;
  /** With its strings as they are written, which is how other objects know it. */
  readonly literal: Judgement;
  readonly #standIns: StandIns;
  readonly #old: KubeObject | undefined;
  readonly #unknownFields: FieldPath[];

  constructor(
    private readonly rules: Ruleset,
    private readonly candidate: FromManifest,
    private readonly gaps: readonly Gap[],
    split: Splitter,
  ) {
    const { object, old } = candidate;
    this.#old = old && (alignedWith(object, old.given, split) as KubeObject);
    this.#standIns = new StandIns(split, canonicalJson([object, old?.given ?? null]), (one) =>
      rules.schemas.typeOf(one),
    );
    const plain = this.#candidateWith(this.#standIns.plain);
    const literal = this.#candidateWith(this.#standIns.literal);
    // The server copies some values into other fields, which are then unknown too.
    const differing = differences(decode(rules, plain).object, decode(rules, literal).object, []);
    const collections = gaps.filter(({ path, isKey }) => !isKey && typeof valueIn(path, literal.object) === 'object');
    this.#unknownFields = [...differing, ...collections.map(({ path }) => path)];
    this.plain = judge(rules, { ...plain, unknownFields: this.#unknownFields });
    this.literal = judge(rules, { ...literal, unknownFields: this.#unknownFields });
  }

  certainFindings(): RuleFinding[] {
    const found = this.plain.findings.map((finding) => this.#restored(finding));
    const suspects = found.filter((finding, index) => {
      const isQuoting = finding.message !== this.plain.findings[index]?.message;
      return !this.gaps.some((gap) => isAbout(finding, gap)) && (!isQuoting || mayQuote(finding));
    });
    const cleared = this.#cleared(
      suspects.filter(({ rule }) => !OF_ONE_FIELD.includes(rule)),
      found,
    );
    return suspects.filter((finding) => !cleared.has(finding));
  }

  /** Those of the suspects that some valid value of one placeholder would change. */
  #cleared(suspects: readonly RuleFinding[], found: readonly RuleFinding[]): Set<RuleFinding> {
    const cleared = new Set<RuleFinding>();
    if (suspects.length === 0) return cleared;
    const object = this.#standIns.fill(this.candidate.object, this.#standIns.plain);
    const literal = this.#standIns.fill(this.candidate.object, this.#standIns.literal);
    const known = new Set(found.map(placeOf));
    const size = countValues(object);
    const gaps = distinctBy(this.gaps, ({ text }) => text).slice(0, MAX_EFFORT / size);
    const trials = gaps.flatMap((gap) => {
      const messages = [...found.filter((one) => isAt(one, gap)), ...suspects].map(({ message }) => message);
      const written = gap.isKey ? gap.text : valueIn(gap.path, literal);
      const standIn = typeof written === 'string' ? this.#standIns.plain(gap.text, undefined) : written;
      return guessesFor(gap, { object, standIn, messages }).map((guess, rank) => ({ gap, guess, rank }));
    });
    for (const { gap, guess } of trials.sort((a, b) => a.rank - b.rank).slice(0, MAX_EFFORT / size)) {
      const findings = this.#findingsWith(gap.text, guess);
      const isOwn = (finding: RuleFinding): boolean =>
        this.gaps.some((other) => other.text === gap.text && isAt(finding, other));
      // A value that is refused may keep the server from looking further.
      if (findings.some((one) => isRefusal(one) && (isOwn(one) || !known.has(placeOf(one))))) continue;
      const left = new Set(findings.map(printOf));
      for (const suspect of suspects) if (!left.has(printOf(suspect))) cleared.add(suspect);
      if (cleared.size === suspects.length) break;
    }
    return cleared;
  }

  #findingsWith(text: string, guess: Json): RuleFinding[] {
    const candidate = this.#candidateWith((one, type) => (one === text ? guess : this.#standIns.plain(one, type)));
    const { findings } = judge(this.rules, { ...candidate, unknownFields: this.#unknownFields });
    return findings.map((finding) => this.#restored(finding));
  }

  #candidateWith(choose: Choice): FromManifest {
    const { id: written, crds, old } = this.candidate;
    const object = this.#standIns.fill(this.candidate.object, choose);
    const namespace = written.namespace && (stringAt(object, 'metadata', 'namespace') || written.namespace);
    const id = { ...written, namespace, name: stringAt(object, 'metadata', 'name') };
    const candidate = { from: 'manifest', object, id, crds } as const;
    if (!old || !this.#old) return candidate;
    const given = this.#standIns.fill(this.#old, choose);
    const decoded = decode(this.rules, { ...candidate, object: given });
    return { ...candidate, old: { ...old, given, object: decoded.object, isTyped: decoded.isTyped !== false } };
  }

  #restored(finding: RuleFinding): RuleFinding {
    const restore = (text: string): string => this.#standIns.restored(text);
    const restorePath = (path: FieldPath): FieldPath =>
      path.map((one) =>
        typeof one === 'number' ? one : typeof one === 'string' ? restore(one) : { key: restore(one.key) },
      );
    const { field, writtenAt, message, offences } = finding;
    return {
      ...finding,
      field: restorePath(field),
      writtenAt: writtenAt && restorePath(writtenAt),
      message: restore(message),
      offences: offences?.map((one) => (typeof one === 'string' ? restore(one) : one)),
    };
  }
}

export function isAt({ field, writtenAt = field }: RuleFinding, { path }: Pick<Gap, 'path'>): boolean {
  // The server merges a Secret's stringData into its data.
  const stored = path[0] === 'stringData' ? ['data', ...path.slice(1)] : path;
  return isWithin(field, path) || isWithin(field, stored) || (field.length > 0 && isWithin(writtenAt, path));
}

/** A known key may be at fault though its value is unknown, and so may the known value of an unknown key. */
function isAbout(finding: RuleFinding, gap: Gap): boolean {
  if (!isAt(finding, gap) || isComparison(finding)) return false;
  const { rule, field, message } = finding;
  const isInside = field.length > gap.path.length;
  if (gap.isKey) return !isInside && (rule === decoding.unknownField.id || !OF_SHAPE.includes(rule));
  const key = show(keyOfSegment(gap.path.at(-1) ?? ''));
  const isOfKey = message.includes(`key ${key}`) || (typeof field.at(-1) === 'object' && message.startsWith(key));
  return isInside || (rule !== decoding.unknownField.id && !isOfKey);
}

/** Equal placeholders are equal values, so such a finding may be certain of values that are not known. */
function isComparison({ type, rule }: RuleFinding): boolean {
  return type === 'FieldValueDuplicate' || rule === subjects.immutable.id;
}

/** Any other finding that shows a stand-in, or changes with it, is about it. What is not found lists what there is. */
function mayQuote(finding: RuleFinding): boolean {
  return isComparison(finding) || finding.type === 'FieldValueNotFound';
}

function placeOf({ rule, field }: RuleFinding): string {
  return `${rule} ${formatPath(field)}`;
}

function printOf(finding: RuleFinding): string {
  return `${placeOf(finding)} ${mayQuote(finding) ? '' : finding.message}`;
}

function differences(one: Json | undefined, other: Json | undefined, path: FieldPath): FieldPath[] {
  if (Array.isArray(one) && Array.isArray(other) && one.length === other.length)
    return one.flatMap((item, index) => differences(item, other[index], [...path, index]));
  if (!isObject(one) || !isObject(other)) return one === other ? [] : [path];
  const keys = [...new Set([...Object.keys(one), ...Object.keys(other)])];
  // With an unknown key, it is not known which keys the map has.
  if (path.length > 0 && keys.some((key) => key.includes('${') && !Object.hasOwn(one, key))) return [path];
  return keys.flatMap((key) => differences(one[key], other[key], [...path, key]));
}
