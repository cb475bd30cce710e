// Runs the pipeline over files: first what each object alone decides, then what needs them all.
import { EMPTY_CONFIG } from '../config/config.js';
import { describeKindSlips } from '../config/kind-name.js';
import { type Subject, subjectOf } from '../config/match.js';
import type { Selector } from '../labels/selector.js';
import { Document } from '../manifest/document.js';
import type { ManifestFile, Skipped } from '../manifest/file.js';
import { type Entry, type InputFinding, readEntries, type SkippedDocument } from '../manifest/read.js';
import type { Identity, KubeObject } from '../object/identity.js';
import { objectAt, stringAt } from '../object/json.js';
import { mayBeReplaced } from '../object/live.js';
import { looksLikeSecret } from '../object/secret.js';
import { type KindMatch, matchesKind } from '../rules/rule.js';
import { UserError } from '../user-error.js';
import type { Whereabouts } from './crd-shelf.js';
import { capped, type Grader } from './grading.js';
import type { Pipeline } from './pipeline.js';
import { Repeats } from './repeats.js';
import { checkRequestSize } from './request-size.js';
import type { CheckResult, Heading, Outcome } from './result.js';
import { type Settings, setUpEngine } from './setup.js';
import type { Surroundings } from './surroundings.js';

export interface CheckRequest extends Settings {
  files: readonly ManifestFile[];
  /** What the search for files passed over. */
  skipped?: readonly Skipped[];
  crds?: readonly ManifestFile[];
  existing?: readonly ManifestFile[];
  /** Objects that do not match are left out, as kubectl would not send them. */
  selector?: Selector;
  /** Objects of these kinds are not checked, but others are checked against them. */
  skip?: readonly KindMatch[];
}

/** @throws UserError if the CRDs or the existing objects cannot be read, or a pipe is empty */
export function checkFiles(request: CheckRequest): CheckResult {
  return new Run(request).finish();
}

class Run {
  readonly #result: CheckResult;
  readonly #grader: Grader;
  readonly #pipeline: Pipeline;
  readonly #surroundings: Surroundings;
  readonly #repeats = new Repeats();
  readonly #afterAll: (() => void)[] = [];

  constructor(private readonly request: CheckRequest) {
    const { files, skipped = [] } = request;
    const { rules, grader, pipeline, surroundings } = setUpEngine(request);
    this.#grader = grader;
    this.#pipeline = pipeline;
    this.#surroundings = surroundings;
    this.#result = {
      files: files.length,
      outcomes: [],
      skipped: [...skipped],
      excepted: 0,
      expiredExceptions: grader.expired,
      notices: this.#surroundings.notices,
      rules,
    };
  }

  finish(): CheckResult {
    const { files, crds, existing, config = EMPTY_CONFIG } = this.request;
    const scanned = this.#surroundings.scanInput(files);
    if (crds) this.#surroundings.readCrds(crds);
    if (existing) this.#surroundings.readExisting(existing);
    this.#surroundings.readLiveObjects();
    for (const { file, documents } of scanned) this.#checkFile(file, documents);
    for (const step of this.#afterAll) step();
    const kindsSeen = new Set(this.#result.outcomes.map(({ heading }) => heading?.kind ?? ''));
    this.#result.notices.push(...describeKindSlips(config, kindsSeen));
    return this.#result;
  }

  #checkFile(file: ManifestFile, documents: Iterable<Document>): void {
    const { source, named, path, problem } = file;
    if (problem)
      this.#unreadable({ document: new Document(source, 0, 0), path: [], size: 0, findings: [problem] }, path);
    const whereabouts = this.#surroundings.whereaboutsOf(file);
    let isEmpty = !problem;
    for (const entry of readEntries(documents, { named, isKnownKind: this.#surroundings.isKnownKind })) {
      if ('reason' in entry) this.#skip(entry);
      else if (entry.object) this.#checkObject(entry, entry.object, file, whereabouts);
      else this.#unreadable(entry, path);
      isEmpty = false;
    }
    if (isEmpty && file.mustHaveDocument) throw new UserError(`found no YAML or JSON document in ${source.file}`);
  }

  #checkObject(
    { document, path, size, findings }: Entry,
    written: KubeObject,
    file: ManifestFile,
    whereabouts: Whereabouts,
  ): void {
    const { selector, skip = [], namespace } = this.request;
    if (selector && !selector.matches(objectAt(written, 'metadata', 'labels'))) {
      this.#skip({ document, reason: 'not selected' });
      return;
    }
    const crds = this.#surroundings.crdsAt(whereabouts);
    const stamped = this.#pipeline.stamp(written, crds);
    const holder = this.#surroundings.holderOf(this.#pipeline.identify(written, crds), file.source.file);
    const cluster = this.#surroundings.clusterOf(whereabouts);
    const old = cluster.oldVersionOf(holder);
    const isUpdate = old?.isTyped && !mayBeReplaced(written);
    const prepared = this.#pipeline.prepare(stamped.object, crds, isUpdate ? old : undefined);
    const { id, origin } = prepared;
    const contribution = this.#pipeline.contributionOf(prepared);
    cluster.add(holder, contribution);
    if (matchesKind(skip, id)) {
      this.#skip({ document, reason: 'not selected' });
      return;
    }

    const { findings: own, questions } = this.#pipeline.inspect(prepared, old?.object);
    const outcome: Outcome = {
      document,
      path,
      heading: headingOf(written, id, namespace),
      hasSchema: origin === 'built-in' || origin === 'custom',
      looksLikeSecret: looksLikeSecret(written),
      findings: [],
    };
    const subject = subjectOf(stamped.object, id, file.path);
    this.#result.outcomes.push(outcome);
    this.#grade(outcome, subject, [
      ...findings,
      this.#repeats.see(holder, document, whereabouts),
      checkRequestSize(written, size),
      ...stamped.findings,
      ...own,
    ]);
    const claims = contribution?.claims ?? [];
    if (claims.length + questions.length > 0)
      this.#later(outcome, subject, cluster.findingsAcross.bind(cluster, holder, claims, questions));
  }

  // A method of its own, so that the closure does not keep the object alive.
  #later(outcome: Outcome, subject: Subject, find: () => InputFinding[]): void {
    this.#afterAll.push(() => this.#grade(outcome, subject, find()));
  }

  #unreadable({ document, path, findings }: Entry, filePath: string): void {
    const outcome: Outcome = { document, path, hasSchema: false, looksLikeSecret: false, findings: [] };
    this.#result.outcomes.push(outcome);
    this.#grade(outcome, { path: filePath }, findings);
  }

  #skip({ document, reason }: SkippedDocument): void {
    this.#result.skipped.push({ file: document.source.file, line: document.line, reason });
  }

  #grade(outcome: Outcome, subject: Subject, findings: readonly (InputFinding | undefined)[]): void {
    for (const finding of findings) {
      const graded = finding && this.#grader.grade(finding, subject);
      if (graded === 'excepted') this.#result.excepted++;
      else if (typeof graded === 'object') outcome.findings.push(graded);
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
