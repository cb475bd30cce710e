// Runs the pipeline over files: first what each object alone decides, then what needs them all.
import { EMPTY_CONFIG } from '../../config/config.js';
import { noticesAboutConfig } from '../../config/kind-name.js';
import type { Cluster } from '../../engine/cluster.js';
import type { Whereabouts } from '../../engine/crd-shelf.js';
import { type Legible, legible } from '../../engine/encrypted.js';
import { capped } from '../../engine/grading.js';
import type { Holder } from '../../engine/ledger.js';
import type { Contribution, Inspection } from '../../engine/pipeline.js';
import { type Engine, type Settings, setUpEngine } from '../../engine/setup.js';
import type { Subject } from '../../labels/match.js';
import type { Selector } from '../../labels/selector.js';
import { Document } from '../../manifest/document.js';
import type { ManifestFile, Skipped } from '../../manifest/file.js';
import { type Entry, type InputFinding, readEntries, type SkippedDocument } from '../../manifest/read.js';
import { mayBeSecret } from '../../manifest/secret-clues.js';
import type { Secrets } from '../../object/conceal.js';
import { Concealer } from '../../object/conceal.js';
import type { KubeObject } from '../../object/identity.js';
import { objectAt } from '../../object/json.js';
import { MIB } from '../../object/sizes.js';
import { UserError } from '../../object/user-error.js';
import type { CheckResult, Outcome } from '../../report/result.js';
import type { CrdLookup } from '../../schema/schemas.js';
import { BaseVersions } from './base-versions.js';
import { type Examined, type ExaminerSettings, examine } from './examine.js';
import { markOldFindings } from './old-findings.js';
import { withPlaceholderHint } from './placeholder-hint.js';
import { Repeats } from './repeats.js';
import { SharedNames } from './shared-names.js';
import { Crew } from './threads/crew.js';
import type { StartThreads } from './threads/messages.js';

export interface CheckRequest extends Settings, ExaminerSettings {
  files: readonly ManifestFile[];
  /** What the search for files passed over. */
  skipped?: readonly Skipped[];
  crds?: readonly ManifestFile[];
  existing?: readonly ManifestFile[];
  /** The files before a change. They give old versions, but no inventory. */
  base?: readonly ManifestFile[];
  /** Marks the findings that the base had too. */
  newOnly?: boolean;
  /** Objects that do not match are left out, as kubectl would not send them. */
  selector?: Selector;
  /** Threads that have this config, and may share the work. */
  startThreads?: StartThreads;
  /** Called now and then, and never in a small check. */
  onProgress?(progress: { objects: number; file: number; files: number }): void;
}

/** Each takes a tenth of a second or more. */
const PROGRESS_OBJECTS = 1000;
const LARGE_FILE_CHARACTERS = 4 * MIB;

/** @throws UserError if the CRDs or the existing objects cannot be read, or a pipe is empty */
export function checkFiles(request: CheckRequest): CheckResult {
  const result = new Run(request).finish();
  const { base, newOnly } = request;
  if (base && newOnly) markOldFindings(result, new Run({ ...request, files: base, base: undefined }).finish());
  return result;
}

interface Place {
  file: ManifestFile;
  whereabouts: Whereabouts;
  crds: CrdLookup;
}

/** An object whose verdict waits for the whole input. */
interface OpenCase extends Pick<Contribution, 'claims'>, Pick<Inspection, 'questions'> {
  outcome: Outcome;
  subject: Subject;
  cluster: Cluster;
  holder: Holder;
  sift: Legible['sift'] | undefined;
  secrets: Secrets[] | undefined;
}

const NO_SUBJECT: Subject = {};

class Run {
  readonly #result: CheckResult;
  readonly #engine: Engine;
  #base: BaseVersions | undefined;
  #filesBegun = 0;
  readonly #repeats = new Repeats();
  readonly #names = new SharedNames();
  readonly #open: OpenCase[] = [];
  #crew: Crew | undefined;

  constructor(private readonly request: CheckRequest) {
    const { files, skipped = [] } = request;
    this.#engine = setUpEngine(request);
    const { rules, grader, surroundings } = this.#engine;
    this.#result = {
      files: files.length,
      outcomes: [],
      skipped: [...skipped],
      excepted: 0,
      expiredExceptions: grader.expired,
      notices: surroundings.notices,
      rules,
    };
  }

  finish(): CheckResult {
    const { files, crds, existing, base, config = EMPTY_CONFIG } = this.request;
    const { surroundings } = this.#engine;
    const scanned = surroundings.scanInput(files);
    if (crds) surroundings.readCrds(crds);
    if (existing) surroundings.readExisting(existing);
    surroundings.readLiveObjects();
    const filled = scanned.map(({ file }) => file);
    if (base) this.#readBase(base, filled);
    this.#crew = Crew.start(this.request, filled, this.#engine);
    try {
      for (const { file, documents } of scanned) this.#checkFile(file, documents, this.#filesBegun++);
    } finally {
      this.#crew?.stop();
    }
    for (const one of this.#open) this.#settle(one);
    const kindsSeen = new Set(this.#result.outcomes.map(({ heading }) => heading?.kind ?? ''));
    this.#result.notices.push(...noticesAboutConfig(config, kindsSeen));
    return this.#result;
  }

  #readBase(base: readonly ManifestFile[], files: readonly ManifestFile[]): void {
    const { surroundings } = this.#engine;
    this.#base = new BaseVersions(surroundings.filled(base), files, this.#engine);
    surroundings.forget(this.#base.removed);
    const stillUnread = new Set(files.filter(({ problem }) => problem).map(({ path }) => path));
    for (const { source, path, problem } of base) {
      if (problem && !stillUnread.has(path))
        this.#result.notices.push(`${source.file} in the base gave no old versions: ${problem.message}`);
    }
  }

  #checkFile(file: ManifestFile, documents: Iterable<Document>, fileIndex: number): void {
    const { surroundings } = this.#engine;
    const { source, named, problem } = file;
    const whereabouts = surroundings.whereaboutsOf(file);
    const place = { file, whereabouts, crds: surroundings.crdsAt(whereabouts) };
    if (problem)
      this.#unreadable({ document: new Document(source, 0, 0), path: [], size: 0, findings: [problem] }, place);
    let isEmpty = !problem;
    if (source.text.length > LARGE_FILE_CHARACTERS) this.#tellProgress();
    const recall = this.#crew?.resultFor.bind(this.#crew, fileIndex);
    for (const entry of readEntries(documents, { named, isKnownKind: surroundings.isKnownKind }, recall)) {
      if ('reason' in entry) this.#skip(entry);
      else if ('examined' in entry)
        this.#record(entry.examined, entry, surroundings.holderOf(entry.examined.id, source.file), place);
      else if (entry.object) this.#checkObject(entry, entry.object, place);
      else this.#unreadable(entry, place);
      isEmpty = false;
    }
    if (isEmpty && file.mustHaveDocument) throw new UserError(`found no YAML or JSON document in ${source.file}`);
  }

  #checkObject(entry: Entry, asRead: KubeObject, place: Place): void {
    const { file, whereabouts, crds } = place;
    const { pipeline, surroundings } = this.#engine;
    const { object, sift } = legible(asRead, entry);
    if (this.request.selector?.matches(objectAt(object, 'metadata', 'labels')) === false) {
      this.#skip({ document: entry.document, reason: 'not selected' });
      return;
    }
    const id = pipeline.identify(object, crds);
    const holder = surroundings.holderOf(id, file.source.file);
    const old = surroundings.clusterOf(whereabouts).oldVersionOf(holder) ?? this.#base?.oldVersionOf(holder.key, file);
    const examined = examine({ object, sift, id, entry, crds, old }, pipeline, this.request);
    this.#record(examined, entry, holder, place, sift);
  }

  #record(
    { contribution, verdict }: Examined,
    { document, path, findings }: Pick<Entry, 'document' | 'path' | 'findings'>,
    holder: Holder,
    { file, whereabouts }: Place,
    sift?: Legible['sift'],
  ): void {
    const cluster = this.#engine.surroundings.clusterOf(whereabouts);
    cluster.add(holder, contribution);
    if (!verdict) {
      this.#skip({ document, reason: 'not selected' });
      return;
    }
    const { heading, hasSchema, mayHoldSecret, secrets, questions } = verdict;
    const outcome: Outcome = { document, filePath: file.path, path, heading, hasSchema, mayHoldSecret, findings: [] };
    this.#names.replaceCopiesIn(heading, holder.id);
    const subject = verdict.subject ? { ...verdict.subject, path: file.path } : NO_SUBJECT;
    if (this.#result.outcomes.push(outcome) % PROGRESS_OBJECTS === 0) this.#tellProgress();
    this.#grade(
      outcome,
      subject,
      secrets,
      findings,
      [this.#repeats.see(holder, document, whereabouts)],
      verdict.findings,
    );
    const claims = contribution?.claims ?? [];
    if (claims.length + questions.length > 0)
      this.#open.push({ outcome, subject, cluster, holder, claims, questions: questions.slice(), sift, secrets });
  }

  #settle({ outcome, subject, cluster, holder, claims, questions, sift, secrets }: OpenCase): void {
    const findings = cluster.findingsAcross(holder, claims, questions);
    const hinted = (sift?.(findings) ?? findings).map((finding) => withPlaceholderHint(finding, secrets));
    this.#grade(outcome, subject, secrets, hinted);
  }

  #unreadable({ document, path, findings }: Entry, { file: { path: filePath }, crds }: Place): void {
    const { outcomes } = this.#result;
    // The items of a List share their text, which may be long.
    const previous = outcomes.at(-1);
    const mayHoldSecret =
      previous?.document === document && !previous.heading ? previous.mayHoldSecret : mayBeSecret(document, crds);
    const outcome: Outcome = { document, filePath, path, hasSchema: false, mayHoldSecret, findings: [] };
    outcomes.push(outcome);
    this.#grade(outcome, { path: filePath }, undefined, findings);
  }

  #tellProgress(): void {
    const { outcomes, files } = this.#result;
    this.request.onProgress?.({ objects: outcomes.length, file: this.#filesBegun, files });
  }

  #skip({ document, reason }: SkippedDocument): void {
    this.#result.skipped.push({ file: document.source.file, line: document.line, reason });
  }

  /** Every finding of a check leaves through here. */
  #grade(
    outcome: Outcome,
    subject: Subject,
    secrets: Secrets[] | undefined,
    ...lists: (readonly (InputFinding | undefined)[])[]
  ): void {
    const kept: Outcome['findings'] = [];
    for (const findings of lists) {
      for (const finding of findings) {
        const graded = finding && this.#engine.grader.grade(finding, subject);
        if (graded === 'excepted') this.#result.excepted++;
        else if (typeof graded === 'object') kept.push(graded);
      }
    }
    if (kept.length === 0) return;
    const concealer = secrets && Concealer.of(secrets);
    if (concealer && outcome.heading) outcome.heading = concealer.heading(outcome.heading);
    const shown = concealer ? kept.map((finding) => concealer.finding(finding)) : kept;
    // An array that has been pushed to has room for 16 more, which would be much of the memory.
    outcome.findings = capped(outcome.findings.concat(shown));
  }
}
