// Runs the pipeline over files: first what each object alone decides, then what needs them all.
import { EMPTY_CONFIG } from '../config/config.js';
import { noticesAboutConfig } from '../config/kind-name.js';
import { type Subject, subjectOf } from '../config/match.js';
import type { Selector } from '../labels/selector.js';
import { Document } from '../manifest/document.js';
import type { ManifestFile, Skipped } from '../manifest/file.js';
import { MIB } from '../manifest/limits.js';
import { type Entry, type InputFinding, readEntries, type SkippedDocument } from '../manifest/read.js';
import type { RuleFinding } from '../object/finding.js';
import type { Identity, KubeObject } from '../object/identity.js';
import { objectAt, stringAt } from '../object/json.js';
import { mayBeRecreated, mayBeReplaced } from '../object/live.js';
import { looksLikeSecret } from '../object/secret.js';
import { type KindMatch, matchesKind } from '../rules/rule.js';
import type { CrdLookup } from '../schema/schemas.js';
import { UserError } from '../user-error.js';
import { BaseVersions } from './base-versions.js';
import type { Whereabouts } from './crd-shelf.js';
import { type Legible, legible } from './encrypted.js';
import { capped } from './grading.js';
import { markOldFindings } from './old-findings.js';
import { withPlaceholderHint } from './placeholder-hint.js';
import { Repeats } from './repeats.js';
import { checkRequestSize } from './request-size.js';
import type { CheckResult, Heading, Outcome } from './result.js';
import { type Engine, type Settings, setUpEngine } from './setup.js';

export interface CheckRequest extends Settings {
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
  /** Objects of these kinds are not checked, but others are checked against them. */
  skip?: readonly KindMatch[];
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

class Run {
  readonly #result: CheckResult;
  readonly #engine: Engine;
  #base: BaseVersions | undefined;
  #filesBegun = 0;
  readonly #repeats = new Repeats();
  readonly #afterAll: (() => void)[] = [];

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
    if (base)
      this.#readBase(
        base,
        scanned.map(({ file }) => file),
      );
    for (const { file, documents } of scanned) {
      this.#filesBegun++;
      this.#checkFile(file, documents);
    }
    for (const step of this.#afterAll) step();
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

  #checkFile(file: ManifestFile, documents: Iterable<Document>): void {
    const { surroundings } = this.#engine;
    const { source, named, path, problem } = file;
    if (problem)
      this.#unreadable({ document: new Document(source, 0, 0), path: [], size: 0, findings: [problem] }, path);
    const whereabouts = surroundings.whereaboutsOf(file);
    const place = { file, whereabouts, crds: surroundings.crdsAt(whereabouts) };
    let isEmpty = !problem;
    if (source.text.length > LARGE_FILE_CHARACTERS) this.#tellProgress();
    for (const entry of readEntries(documents, { named, isKnownKind: surroundings.isKnownKind })) {
      if ('reason' in entry) this.#skip(entry);
      else if (entry.object) this.#checkObject(entry, entry.object, place);
      else this.#unreadable(entry, path);
      isEmpty = false;
    }
    if (isEmpty && file.mustHaveDocument) throw new UserError(`found no YAML or JSON document in ${source.file}`);
  }

  #checkObject(entry: Entry, asRead: KubeObject, { file, whereabouts, crds }: Place): void {
    const { document, path, size, findings } = entry;
    const { selector, skip = [], namespace } = this.request;
    const { pipeline, surroundings } = this.#engine;
    const { object: written, sift } = legible(asRead, entry);
    if (selector && !selector.matches(objectAt(written, 'metadata', 'labels'))) {
      this.#skip({ document, reason: 'not selected' });
      return;
    }
    const stamped = pipeline.stamp(written, crds);
    const holder = surroundings.holderOf(pipeline.identify(written, crds), file.source.file);
    const cluster = surroundings.clusterOf(whereabouts);
    const old = cluster.oldVersionOf(holder) ?? this.#base?.oldVersionOf(holder.key, file);
    const isUpdate = old?.isTyped && !(old.onlyExcuses ? mayBeReplaced : mayBeRecreated)(written);
    const prepared = pipeline.prepare(stamped.object, crds, isUpdate ? old : undefined, holder.id);
    const { id, origin } = prepared;
    const failures: RuleFinding[] = [];
    const contribution = pipeline.contributionOf(prepared, failures);
    cluster.add(holder, contribution);
    if (matchesKind(skip, id)) {
      this.#skip({ document, reason: 'not selected' });
      return;
    }

    const { findings: own, questions } = pipeline.inspect(prepared, old?.object, failures);
    const outcome: Outcome = {
      document,
      filePath: file.path,
      path,
      heading: headingOf(written, id, namespace),
      hasSchema: origin === 'built-in' || origin === 'custom',
      looksLikeSecret: looksLikeSecret(written),
      findings: [],
    };
    const subject = subjectOf(stamped.object, id, file.path);
    if (this.#result.outcomes.push(outcome) % PROGRESS_OBJECTS === 0) this.#tellProgress();
    const alone = [this.#repeats.see(holder, document, whereabouts), checkRequestSize(written, size)];
    const hinted = sift(own).map((finding) => withPlaceholderHint(finding, written));
    this.#grade(outcome, subject, findings, alone, stamped.findings, hinted, failures);
    const claims = contribution?.claims ?? [];
    if (claims.length + questions.length > 0)
      this.#later(outcome, subject, cluster.findingsAcross.bind(cluster, holder, claims, questions), sift);
  }

  // A method of its own, so that the closure does not keep the object alive.
  #later(outcome: Outcome, subject: Subject, find: () => InputFinding[], sift: Legible['sift']): void {
    this.#afterAll.push(() =>
      this.#grade(
        outcome,
        subject,
        sift(find()).map((finding) => withPlaceholderHint(finding)),
      ),
    );
  }

  #unreadable({ document, path, findings }: Entry, filePath: string): void {
    const outcome: Outcome = { document, filePath, path, hasSchema: false, looksLikeSecret: false, findings: [] };
    this.#result.outcomes.push(outcome);
    this.#grade(outcome, { path: filePath }, findings);
  }

  #tellProgress(): void {
    const { outcomes, files } = this.#result;
    this.request.onProgress?.({ objects: outcomes.length, file: this.#filesBegun, files });
  }

  #skip({ document, reason }: SkippedDocument): void {
    this.#result.skipped.push({ file: document.source.file, line: document.line, reason });
  }

  #grade(outcome: Outcome, subject: Subject, ...lists: (readonly (InputFinding | undefined)[])[]): void {
    for (const findings of lists) {
      for (const finding of findings) {
        const graded = finding && this.#engine.grader.grade(finding, subject);
        if (graded === 'excepted') this.#result.excepted++;
        else if (typeof graded === 'object') outcome.findings.push(graded);
      }
    }
    outcome.findings = capped(outcome.findings);
  }
}

function headingOf(written: KubeObject, id: Identity, chosenNamespace: string | undefined): Heading {
  const isGiven = chosenNamespace !== undefined || stringAt(written, 'metadata', 'namespace') !== '';
  return {
    apiVersion: written.apiVersion,
    kind: id.kind,
    namespace: (isGiven && id.namespace) || undefined,
    name: id.name || undefined,
  };
}
