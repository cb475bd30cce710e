// The check of one input against one release: it judges each object, answers what needs them all, and grades the findings.

import { noticesAboutConfig } from '../../config/kind-name.js';
import { EVERYWHERE, type VisibleCrds } from '../../engine/crd-index.js';
import { capped } from '../../engine/grading.js';
import type { Holder, Question, RuleClaim } from '../../engine/ledger.js';
import type { Subject } from '../../labels/match.js';
import { Document } from '../../manifest/document.js';
import { entryKey, isFor, isReported, type ManifestFile, THE_FILE } from '../../manifest/file.js';
import type { Entry, InputFinding, SkippedDocument } from '../../manifest/read.js';
import { mayBeSecret } from '../../manifest/secret-clues.js';
import { Concealer, type Secrets } from '../../object/conceal.js';
import { notFound, under } from '../../object/finding.js';
import type { Heading } from '../../object/identity.js';
import { ANY_KIND } from '../../object/rule.js';
import { NO_SURROUNDINGS } from '../../object/surroundings.js';
import type { CheckResult, ObjectResult } from '../../report/result.js';
import { downloadFailed } from '../../rules/rendering.js';
import type { Input } from '../load/load.js';
import { isSelected, type Loaded, type LoadedFile, type LoadedObject } from '../load/loaded-file.js';
import { BaseVersions } from './base-versions.js';
import { type Cluster, Clusters } from './clusters.js';
import { isFoundBySchema, isToldByRemark, withSeverityOfEffects } from './effects.js';
import { type Installed, Installs } from './installs.js';
import { withPlaceholderHint } from './placeholder-hint.js';
import { Repeats } from './repeats.js';
import type { CheckSettings } from './settings.js';
import { SharedNames } from './shared-names.js';
import type { CheckedEntry } from './thread-pool.js';
import { type CheckedObject, checkObject } from './verdict.js';

/** An object whose verdict waits for the whole input. */
interface Pending {
  outcome: ObjectResult;
  subject: Subject;
  cluster: Cluster;
  holder: Holder;
  claims: RuleClaim[];
  questions: Question[];
  sift: LoadedObject['sift'] | undefined;
  siftAnswers: LoadedObject['sift'] | undefined;
  installed: Installed | undefined;
  secrets: Secrets[] | undefined;
}

const NO_SUBJECT: Subject = {};

export class ReleaseCheck {
  readonly #result: CheckResult;
  readonly #clusters: Clusters;
  readonly #base: BaseVersions | undefined;
  readonly #repeats = new Repeats();
  readonly #names = new SharedNames();
  readonly #pending: Pending[] = [];
  #installs: Installs | undefined;
  /** Those of the file in hand. */
  #crds: VisibleCrds;
  #surroundings = NO_SURROUNDINGS;

  constructor(
    private readonly input: Input,
    private readonly settings: CheckSettings,
    /** Whether the check of another release reads the same files. */
    private readonly sharesFiles: boolean,
  ) {
    const { rules, files, skipped, notices, base } = input;
    for (const crd of settings.live?.crds ?? []) input.crds.add({ crd, origin: 'live', location: EVERYWHERE });
    this.#base = base && new BaseVersions(base, input);
    this.#clusters = new Clusters(input, settings.live, this.#base?.removed);
    this.#crds = input.crds.visibleFrom(EVERYWHERE);
    this.#result = {
      kubernetesVersions: [rules.kubernetesVersion],
      files: countFiles(files),
      notRendered: 0,
      outcomes: [],
      skipped: [...skipped],
      excepted: 0,
      expiredExceptions: rules.grader.expiredAt(settings.now),
      notices: [...notices, ...this.#clusters.notices, ...(this.#base?.notices ?? [])],
      rules: rules.all,
    };
  }

  get kubernetesVersion(): string {
    return this.input.rules.kubernetesVersion;
  }

  /** To be called for each file in turn, before its documents are added. False if it is for another release. */
  begin(file: LoadedFile): boolean {
    if (!isFor(this.kubernetesVersion, file.file)) return false;
    const { source, problem, remarks } = file.file;
    this.#crds = this.input.crds.visibleFrom(file.location);
    this.#surroundings = this.#clusters.surroundingsOf(file.location);
    const findings = problem ? [problem] : remarks?.get(THE_FILE)?.slice();
    if (findings) this.#unreadable({ document: new Document(source, 0, 0), path: [], size: 0, findings }, file);
    return true;
  }

  add(one: Loaded | CheckedEntry, file: LoadedFile): void {
    if ('reason' in one) this.#skip(one, file);
    else if ('entry' in one) this.#checkObject(one, file);
    else if ('checked' in one)
      this.#record(
        one.checked,
        one,
        this.#clusters.holderOf(one.checked.id, file.file.source.file, file.location),
        file,
      );
    else this.#unreadable(one, file);
  }

  noteEmpty({ file: { source, mustHaveDocument } }: LoadedFile): void {
    if (mustHaveDocument) this.#result.emptyPipe ??= source.file;
  }

  finish(): CheckResult {
    for (const one of this.#pending) this.#answer(one);
    const kindsSeen = new Set(this.#result.outcomes.map(({ heading }) => heading?.kind ?? ''));
    this.#result.notices.push(...noticesAboutConfig(this.input.rules.config, kindsSeen));
    return this.#result;
  }

  #checkObject(loaded: LoadedObject, file: LoadedFile): void {
    const { entry, written, sift } = loaded;
    const { rules } = this.input;
    const { selector, live } = this.settings;
    const { namespace, isRecreated } = file.file;
    const skip = isReported(file.file, entry) ? this.settings.skip : [ANY_KIND];
    if (!isSelected(loaded, selector)) {
      this.#skip({ document: entry.document, reason: 'not selected' }, file);
      return;
    }
    // The load had neither a cluster's CRDs nor those that a chart renders for this release, and they tell the scope.
    const object =
      live || this.sharesFiles ? { ...loaded, id: rules.identify(written, this.#crds, namespace) } : loaded;
    const holder = this.#clusters.holderOf(object.id, file.file.source.file, file.location);
    const old = this.#clusters.at(file.location).oldVersionOf(holder) ?? this.#base?.oldVersionOf(holder.key, file);
    const isNew = isRecreated || file.file.isNamedAnew?.(written);
    const circumstances = {
      crds: this.#crds,
      surroundings: this.#surroundings,
      old: isNew ? undefined : old,
      skip,
      namespace,
      file: file.file,
    };
    this.#record(checkObject(rules, object, circumstances), entry, holder, file, sift, this.#installed(object, file));
  }

  #installed(object: LoadedObject, file: LoadedFile): Installed | undefined {
    if (!file.file.installer) return undefined;
    this.#installs ??= new Installs(this.input);
    return this.#installs.see(object, file, this.#clusters.at(file.location), this.#crds);
  }

  #record(
    { contribution, verdict }: CheckedObject,
    { document, path, findings }: Pick<Entry, 'document' | 'path' | 'findings'>,
    holder: Holder,
    loadedFile: LoadedFile,
    sift?: LoadedObject['sift'],
    installed?: Installed,
  ): void {
    const { file, location } = loadedFile;
    const cluster = this.#clusters.at(location);
    cluster.add(holder, contribution);
    const repeat = this.#repeats.see(holder, document, loadedFile);
    if (!verdict || !isReported(file, { document, path })) {
      this.#skip({ document, reason: 'not selected' }, loadedFile);
      return;
    }
    const { heading, hasSchema, mayHoldSecret, secrets, questions, siftAnswers } = verdict;
    const outcome: ObjectResult = {
      document,
      file,
      set: location.set,
      path,
      heading,
      hasSchema,
      mayHoldSecret,
      findings: [],
    };
    this.#names.replaceCopiesIn(heading, holder.id);
    const subject = verdict.subject ? { ...verdict.subject, path: file.path } : NO_SUBJECT;
    this.#result.outcomes.push(outcome);
    const remarks = file.remarks?.get(entryKey({ document, path }));
    const judged = remarks ? verdict.findings.filter((one) => !isToldByRemark(one, remarks)) : verdict.findings;
    this.#grade(outcome, subject, secrets, findings, [repeat], this.#failedDownloads(heading), judged);
    if (remarks) {
      const errors = outcome.findings.filter(({ severity }) => severity === 'error');
      const news = remarks.filter((one) => !isFoundBySchema(one, errors));
      this.#result.notRendered += remarks.filter((one) => one.isNotRendered && !news.includes(one)).length;
      this.#grade(
        outcome,
        subject,
        secrets,
        news.map((one) => withSeverityOfEffects(one, errors)),
      );
    }
    if (outcome.findings.some(({ severity }) => severity === 'error')) holder.isInvalid = true;
    const claims = contribution?.claims ?? [];
    if (claims.length + questions.length > 0 || installed)
      this.#pending.push({
        outcome,
        subject,
        cluster,
        holder,
        claims,
        // A copy that `filter` makes has room for 16 more.
        questions: file.isPartial
          ? questions.filter(
              ({ rule }) => !rule.id.startsWith(file.lacksOnlySecrets ? 'references/secret' : 'references/'),
            )
          : questions.slice(),
        sift,
        siftAnswers,
        installed,
        secrets,
      });
  }

  #failedDownloads({ apiVersion, kind }: Heading): InputFinding[] {
    return this.input.crds.catalogues
      .flatMap((catalogue) => catalogue.failuresOf?.(apiVersion, kind) ?? [])
      .map((message) => under(downloadFailed, notFound(['kind'], message)));
  }

  #answer({
    outcome,
    subject,
    cluster,
    holder,
    claims,
    questions,
    sift,
    siftAnswers,
    installed,
    secrets,
  }: Pending): void {
    const ledger = cluster.completeLedger();
    const answers = ledger.answer(holder, questions);
    const findings = ledger
      .conflicts(holder, claims)
      .concat(siftAnswers?.(answers.findings) ?? answers.findings, answers.failures);
    const hinted = (sift?.(findings) ?? findings).map((finding) =>
      withPlaceholderHint(finding, secrets, undefined, outcome.file),
    );
    this.#grade(outcome, subject, secrets, hinted, installed?.() ?? []);
  }

  #unreadable({ document, path, findings }: Entry, { file, location }: LoadedFile): void {
    if (!isReported(file, { document, path })) return;
    const { outcomes } = this.#result;
    // The items of a List share their text, which may be long.
    const previous = outcomes.at(-1);
    const mayHoldSecret =
      previous?.document === document && !previous.heading
        ? previous.mayHoldSecret
        : mayBeSecret(document, (group) => this.#crds.kindsWithPasswords(group));
    const outcome: ObjectResult = {
      document,
      file,
      set: location.set,
      path,
      hasSchema: false,
      mayHoldSecret,
      findings: [],
    };
    outcomes.push(outcome);
    this.#grade(outcome, { path: file.path }, undefined, findings);
  }

  #skip({ document, reason }: SkippedDocument, { file }: LoadedFile): void {
    if (!isReported(file, { document, path: [] })) return;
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
        if (finding?.isNotRendered) this.#result.notRendered++;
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

/** What Flux and Argo CD deliver comes in many parts, and to many clusters. Each name counts once. */
function countFiles(files: readonly LoadedFile[]): number {
  const reported = files.map(({ file }) => file).filter(({ reported }) => reported?.size !== 0);
  const isShared = ({ via, isFilled }: ManifestFile): boolean => via !== undefined || isFilled === true;
  return new Set(reported.map((file) => (isShared(file) ? file.source.file : file))).size;
}
