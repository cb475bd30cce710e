// Judges an object with one set of stand-ins after another, and keeps the findings that no value would change.
import { decode, type FromManifest, type Judgement, judge } from '../../../engine/judge.js';
import type { Ruleset } from '../../../engine/ruleset.js';
import { type FieldPath, valueIn } from '../../../object/field-path.js';
import type { RuleFinding } from '../../../object/finding.js';
import type { KubeObject } from '../../../object/identity.js';
import { canonicalJson, countValues, isObject, type Json, stringAt } from '../../../object/json.js';
import { distinctBy } from '../../../object/maps.js';
import * as decoding from '../../../rules/kubernetes/decoding.js';
import { isRefusal } from '../../../rules/kubernetes/subjects.js';
import { isAbout, isAboutHolder, isAt, mayQuote, OF_SHAPE, placeOf, printOf } from './blame.js';
import { doubted } from './completion.js';
import type { Gap, Splitter } from './gaps.js';
import { guessesFor } from './guesses.js';
import { alignedWith } from './old-version.js';
import { type Choice, StandIns } from './stand-ins.js';

/** The values that all trials of one object may go through, which takes about a second. */
const MAX_EFFORT = 1_000_000;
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
  readonly #filled: KubeObject;
  /** By text, the guesses that have taken the place of a stand-in. */
  readonly #chosen = new Map<string, Json>();
  /** The findings whose messages had a stand-in. */
  readonly #quoting = new WeakSet<RuleFinding>();
  #trialsLeft: number;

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
    this.#filled = plain.object;
    this.#trialsLeft = Math.floor(MAX_EFFORT / countValues(object));
    // The server copies some values into other fields, which are then unknown too.
    const differing = differences(decode(rules, plain).object, decode(rules, literal).object, []);
    const collections = gaps.filter(({ path, isKey }) => !isKey && typeof valueIn(path, literal.object) === 'object');
    this.#unknownFields = [...differing, ...collections.map(({ path }) => path)];
    this.plain = judge(rules, { ...plain, unknownFields: this.#unknownFields });
    this.literal = judge(rules, { ...literal, unknownFields: this.#unknownFields });
  }

  certainFindings(): RuleFinding[] {
    const first = this.plain.findings.map((finding) => this.#restored(finding));
    if (first.length === 0) return first;
    const found = this.#withValidValues(first);
    const suspects = found.filter(
      (finding) =>
        !this.gaps.some((gap) => isAbout(finding, gap) || (isAboutHolder(finding, gap) && this.#isCollection(gap))),
    );
    const quoting = suspects.filter((finding) => this.#quoting.has(finding) && !mayQuote(finding));
    const open = new Set(suspects.filter((one) => !quoting.includes(one) && !OF_ONE_FIELD.includes(one.rule)));
    const { cleared, needEmpty } = this.#clear(open, found, first);
    return suspects
      .filter((finding) => !quoting.includes(finding) && !cleared.has(finding))
      .map((finding) => (needEmpty.has(finding) ? doubted(finding, 'unless a placeholder turns out empty') : finding));
  }

  /** A stand-in that is refused, as by an enum, may keep the server from looking further. So it gives way to a guess. */
  #withValidValues(first: RuleFinding[]): RuleFinding[] {
    let found = first;
    for (const gap of this.#distinctGaps()) {
      const refusals = found.filter((finding) => this.#refuses(finding, gap) && isAbout(finding, gap));
      if (refusals.length === 0 || gap.isKey || this.#isCollection(gap)) continue;
      const fewest = found.length - refusals.length;
      const valid: { guess: Json; findings: RuleFinding[] }[] = [];
      for (const guess of this.#guessesFor(gap, refusals)) {
        const findings = guess === null ? undefined : this.#findingsWith(gap, guess);
        if (findings) valid.push({ guess, findings });
        if (findings && findings.length <= fewest) break;
      }
      const [best, next] = valid.sort((a, b) => a.findings.length - b.findings.length);
      // With no second value to try, a finding that the guess brings could not be cleared.
      if (!best || (!next && best.findings.length > fewest)) continue;
      this.#chosen.set(gap.text, best.guess);
      found = best.findings;
    }
    return found;
  }

  /** Finds the suspects that some valid value of one placeholder would change. */
  #clear(
    suspects: ReadonlySet<RuleFinding>,
    found: readonly RuleFinding[],
    first: readonly RuleFinding[],
  ): Record<'cleared' | 'needEmpty', Set<RuleFinding>> {
    const [cleared, needEmpty, needZero] = [new Set<RuleFinding>(), new Set<RuleFinding>(), new Set<RuleFinding>()];
    const known = new Set(found.map(placeOf));
    // Another placeholder may follow the guess, as the name of a mount follows that of its volume.
    const isNew = (one: RuleFinding): boolean =>
      isRefusal(one) && !known.has(placeOf(one)) && !this.gaps.some((gap) => isAt(one, gap));
    const trials = (suspects.size > 0 ? this.#distinctGaps() : []).flatMap((gap) => {
      const clues = [...first.filter((one) => isAt(one, gap)), ...suspects];
      return this.#guessesFor(gap, clues).map((guess, rank) => ({ gap, guess, rank }));
    });
    for (const { gap, guess } of trials.sort((a, b) => a.rank - b.rank)) {
      const findings = this.#findingsWith(gap, guess);
      if (!findings || findings.some(isNew)) continue;
      const left = new Set(findings.map(printOf));
      const changed = guess === null ? needEmpty : guess === 0 ? needZero : cleared;
      for (const suspect of suspects) if (!left.has(printOf(suspect))) changed.add(suspect);
      if (cleared.size === suspects.size) break;
    }
    // To the server, a zero is often the same as no value.
    for (const suspect of needZero) if (!needEmpty.has(suspect)) cleared.add(suspect);
    return { cleared, needEmpty };
  }

  /** Undefined if the guess is refused itself, or the effort is spent. */
  #findingsWith(gap: Gap, guess: Json): RuleFinding[] | undefined {
    if (this.#trialsLeft-- <= 0) return undefined;
    const candidate = this.#candidateWith((text, type) =>
      text === gap.text ? guess : (this.#chosen.get(text) ?? this.#standIns.plain(text, type)),
    );
    const { findings } = judge(this.rules, { ...candidate, unknownFields: this.#unknownFields });
    const restored = findings.map((finding) => this.#restored(finding));
    // No guess at a whole list or map would pass every check.
    const counts = ({ rule }: RuleFinding): boolean =>
      !isObject(guess) && !Array.isArray(guess) ? true : OF_SHAPE.includes(rule);
    return restored.some((one) => counts(one) && this.#refuses(one, gap)) ? undefined : restored;
  }

  #refuses(finding: RuleFinding, { text }: Gap): boolean {
    return isRefusal(finding) && this.gaps.some((gap) => gap.text === text && isAt(finding, gap));
  }

  #distinctGaps(): Gap[] {
    return distinctBy(this.gaps, ({ text }) => text).slice(0, Math.max(0, this.#trialsLeft));
  }

  #isCollection({ text }: Gap): boolean {
    return typeof this.#standIns.plain(text, this.#standIns.types.get(text)) === 'object';
  }

  #guessesFor(gap: Gap, findings: readonly RuleFinding[]): Json[] {
    const type = gap.isKey ? undefined : this.#standIns.types.get(gap.text);
    return guessesFor(gap, { object: this.#filled, type, standIn: this.#standIns.plain(gap.text, type), findings });
  }

  #candidateWith(choose: Choice): FromManifest {
    const { id: written, crds, surroundings, doubt, old } = this.candidate;
    const object = this.#standIns.fill(this.candidate.object, choose);
    const namespace = written.namespace && (stringAt(object, 'metadata', 'namespace') || written.namespace);
    const id = { ...written, namespace, name: stringAt(object, 'metadata', 'name') };
    const candidate = { from: 'manifest', object, id, crds, surroundings, doubt } as const;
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
    const restored = {
      ...finding,
      field: restorePath(field),
      writtenAt: writtenAt && restorePath(writtenAt),
      message: restore(message),
      offences: offences?.map((one) => (typeof one === 'string' ? restore(one) : one)),
    };
    if (restored.message !== message) this.#quoting.add(restored);
    return restored;
  }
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
