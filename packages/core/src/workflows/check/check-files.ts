// A check: load the files, judge each object, answer what needs them all, and grade the findings.
import { noticesAboutConfig } from '../../config/kind-name.js';
import { capped } from '../../engine/grading.js';
import type { Holder, Question, RuleClaim } from '../../engine/ledger.js';
import type { Subject } from '../../labels/match.js';
import type { Selector } from '../../labels/selector.js';
import { Document } from '../../manifest/document.js';
import type { Entry, InputFinding, SkippedDocument } from '../../manifest/read.js';
import { mayBeSecret } from '../../manifest/secret-clues.js';
import { Concealer, type Secrets } from '../../object/conceal.js';
import type { KindMatch } from '../../object/rule.js';
import { MIB } from '../../object/sizes.js';
import type { CheckResult, ObjectResult } from '../../report/result.js';
import { type Input, type LoadRequest, load } from '../load/load.js';
import { isSelected, type LoadedFile, type LoadedObject } from '../load/loaded-file.js';
import { BaseVersions } from './base-versions.js';
import { type Cluster, Clusters, type LiveCluster } from './clusters.js';
import { markOldFindings } from './old-findings.js';
import { withPlaceholderHint } from './placeholder-hint.js';
import { Repeats } from './repeats.js';
import { SharedNames } from './shared-names.js';
import type { StartThreads } from './thread-messages.js';
import { ThreadPool } from './thread-pool.js';
import { type CheckedObject, checkObject } from './verdict.js';

export interface CheckSettings {
  /** Decides which exceptions have expired. */
  now: Date;
  live?: LiveCluster;
  /** Objects of these kinds are not checked, but others are checked against them. */
  skip?: readonly KindMatch[];
  /** Objects that do not match are left out, as kubectl would not send them. */
  selector?: Selector;
  /** Marks the findings that the base had too. */
  newOnly?: boolean;
  /** Threads that have this config, and may share the work. */
  startThreads?: StartThreads;
  /** Called now and then, and never in a small check. */
  onProgress?(progress: { objects: number; file: number; files: number }): void;
}

export type CheckRequest = LoadRequest & CheckSettings;

/** This many objects, or a file of this length, take a tenth of a second or more. */
const PROGRESS_OBJECTS = 1000;
const LARGE_FILE_CHARACTERS = 4 * MIB;

/** @throws UserError if the CRDs or the existing objects cannot be read */
export function checkFiles(request: CheckRequest): CheckResult {
  return checkInput(load(request), request);
}

export function checkInput(input: Input, settings: CheckSettings): CheckResult {
  const result = new Check(input, settings).run();
  if (input.base && settings.newOnly) markOldFindings(result, new Check(input.base, settings).run());
  return result;
}

/** An object whose verdict waits for the whole input. */
interface Pending {
  outcome: ObjectResult;
  subject: Subject;
  cluster: Cluster;
  holder: Holder;
  claims: RuleClaim[];
  questions: Question[];
  sift: LoadedObject['sift'] | undefined;
  secrets: Secrets[] | undefined;
}

const NO_SUBJECT: Subject = {};

class Check {
  readonly #result: CheckResult;
  readonly #clusters: Clusters;
  readonly #base: BaseVersions | undefined;
  readonly #repeats = new Repeats();
  readonly #names = new SharedNames();
  readonly #pending: Pending[] = [];
  #filesBegun = 0;

  constructor(
    private readonly input: Input,
    private readonly settings: CheckSettings,
  ) {
    const { rules, files, skipped, notices, base } = input;
    this.#clusters = new Clusters(input, settings.live);
    this.#base = base && new BaseVersions(base, input);
    this.#clusters.forget(this.#base?.removed ?? []);
    this.#result = {
      files: files.length,
      outcomes: [],
      skipped: [...skipped],
      excepted: 0,
      expiredExceptions: rules.grader.expiredAt(settings.now),
      notices: [...notices, ...this.#clusters.notices, ...(this.#base?.notices ?? [])],
      rules: rules.all,
    };
  }

  run(): CheckResult {
    const threads = ThreadPool.start(this.input, this.settings);
    try {
      for (const file of this.input.files) this.#checkFile(file, threads);
    } finally {
      threads?.stop();
    }
    for (const one of this.#pending) this.#answer(one);
    const kindsSeen = new Set(this.#result.outcomes.map(({ heading }) => heading?.kind ?? ''));
    this.#result.notices.push(...noticesAboutConfig(this.input.rules.config, kindsSeen));
    return this.#result;
  }

  #checkFile(file: LoadedFile, threads: ThreadPool | undefined): void {
    const { source, problem, mustHaveDocument } = file.file;
    const fileIndex = this.#filesBegun++;
    if (problem)
      this.#unreadable({ document: new Document(source, 0, 0), path: [], size: 0, findings: [problem] }, file);
    let isEmpty = !problem;
    if (source.text.length > LARGE_FILE_CHARACTERS) this.#tellProgress();
    for (const one of file.read(threads?.resultFor.bind(threads, fileIndex))) {
      if ('reason' in one) this.#skip(one);
      else if ('entry' in one) this.#checkObject(one, file);
      else if ('checked' in one)
        this.#record(one.checked, one, this.#clusters.holderOf(one.checked.id, source.file), file);
      else this.#unreadable(one, file);
      isEmpty = false;
    }
    if (isEmpty && mustHaveDocument) this.#result.emptyPipe ??= source.file;
  }

  #checkObject(loaded: LoadedObject, file: LoadedFile): void {
    const { entry, written, sift } = loaded;
    const { rules } = this.input;
    const { selector, skip, live } = this.settings;
    if (!isSelected(loaded, selector)) {
      this.#skip({ document: entry.document, reason: 'not selected' });
      return;
    }
    // A cluster's CRDs come after the load, and may tell a scope that its discovery did not.
    const object = live ? { ...loaded, id: rules.identify(written, file.crds) } : loaded;
    const holder = this.#clusters.holderOf(object.id, file.file.source.file);
    const old = this.#clusters.at(file.location).oldVersionOf(holder) ?? this.#base?.oldVersionOf(holder.key, file);
    this.#record(checkObject(rules, object, { crds: file.crds, old, skip }), entry, holder, file, sift);
  }

  #record(
    { contribution, verdict }: CheckedObject,
    { document, path, findings }: Pick<Entry, 'document' | 'path' | 'findings'>,
    holder: Holder,
    { file, location }: LoadedFile,
    sift?: LoadedObject['sift'],
  ): void {
    const cluster = this.#clusters.at(location);
    cluster.add(holder, contribution);
    if (!verdict) {
      this.#skip({ document, reason: 'not selected' });
      return;
    }
    const { heading, hasSchema, mayHoldSecret, secrets, questions } = verdict;
    const outcome: ObjectResult = {
      document,
      filePath: file.path,
      path,
      heading,
      hasSchema,
      mayHoldSecret,
      findings: [],
    };
    this.#names.replaceCopiesIn(heading, holder.id);
    const subject = verdict.subject ? { ...verdict.subject, path: file.path } : NO_SUBJECT;
    if (this.#result.outcomes.push(outcome) % PROGRESS_OBJECTS === 0) this.#tellProgress();
    this.#grade(outcome, subject, secrets, findings, [this.#repeats.see(holder, document, location)], verdict.findings);
    const claims = contribution?.claims ?? [];
    if (claims.length + questions.length > 0)
      this.#pending.push({ outcome, subject, cluster, holder, claims, questions: questions.slice(), sift, secrets });
  }

  #answer({ outcome, subject, cluster, holder, claims, questions, sift, secrets }: Pending): void {
    const ledger = cluster.completeLedger();
    const answers = ledger.answer(holder, questions);
    const findings = ledger.conflicts(holder, claims).concat(answers.findings, answers.failures);
    const hinted = (sift?.(findings) ?? findings).map((finding) => withPlaceholderHint(finding, secrets));
    this.#grade(outcome, subject, secrets, hinted);
  }

  #unreadable({ document, path, findings }: Entry, { file: { path: filePath }, crds }: LoadedFile): void {
    const { outcomes } = this.#result;
    // The items of a List share their text, which may be long.
    const previous = outcomes.at(-1);
    const mayHoldSecret =
      previous?.document === document && !previous.heading
        ? previous.mayHoldSecret
        : mayBeSecret(document, (group) => crds.kindsWithPasswords(group));
    const outcome: ObjectResult = { document, filePath, path, hasSchema: false, mayHoldSecret, findings: [] };
    outcomes.push(outcome);
    this.#grade(outcome, { path: filePath }, undefined, findings);
  }

  #tellProgress(): void {
    const { outcomes, files } = this.#result;
    this.settings.onProgress?.({ objects: outcomes.length, file: this.#filesBegun, files });
  }

  #skip({ document, reason }: SkippedDocument): void {
    this.#result.skipped.push({ file: document.source.file, line: document.line, reason });
  }

  /** Every finding of a check leaves through here. */
  #grade(
    outcome: ObjectResult,
    subject: Subject,
    secrets: Secrets[] | undefined,
    ...lists: (readonly (InputFinding | undefined)[])[]
  ): void {
    const kept: ObjectResult['findings'] = [];
    for (const findings of lists) {
      for (const finding of findings) {
        const graded = finding && this.input.rules.grader.grade(finding, subject, this.settings.now);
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
