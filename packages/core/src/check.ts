// `keelguard check` as a function, for text and objects that a program already has.
import { parseKindName } from './config/kind-name.js';
import { parseConfig } from './config/parse.js';
import { PathPatterns } from './config/path-patterns.js';
import { checkFiles } from './engine/check-files.js';
import { type LabelSelector, parseSelector } from './labels/selector.js';
import type { ManifestFile, Skipped } from './manifest/file.js';
import { Source } from './manifest/source.js';
import { isAbsent } from './object/json.js';
import { parseNamespace } from './object/namespace.js';
import { toReport } from './report/json.js';
import { assertFoundDocuments } from './report/notices.js';
import type { Report } from './report/report.js';
import { assertSoundRules } from './rules/added.js';
import { RULES } from './rules/index.js';
import type { Rule } from './rules/rule.js';
import { parseKubernetesVersion } from './schema/version.js';
import { UserError } from './user-error.js';
import { show } from './wording/show.js';
import { didYouMean } from './wording/suggest.js';

/** Text with the name that its findings carry, and that the config's patterns match. */
export interface NamedText {
  file: string;
  text: string | Uint8Array;
}

/** YAML or JSON, as text or bytes, or a Kubernetes object. */
export type Manifest = string | Uint8Array | NamedText | object;

export interface CheckOptions {
  /** CRDs among the manifests count too. */
  crds?: Manifest | readonly Manifest[];
  /** Objects already in the cluster: inventory and old versions, not checked. */
  existing?: Manifest | readonly Manifest[];
  /** What keelguard.yaml would hold, as text or an object, but for `crds`. */
  config?: string | Uint8Array | NamedText | object;
  kubernetesVersion?: string;
  namespace?: string;
  selector?: string | LabelSelector;
  /** `Kind` or `Kind.group`. */
  skip?: readonly string[];
  /** Your own, besides those that Keelguard comes with. */
  rules?: readonly Rule[];
  /** Decides which exceptions have expired. Default: the present. */
  now?: Date;
}

const OPTION_NAMES: string[] = [
  'crds',
  'existing',
  'config',
  'kubernetesVersion',
  'namespace',
  'selector',
  'skip',
  'rules',
  'now',
] satisfies (keyof CheckOptions)[];

/**
 * Reads no file and reaches no network. A fault in the manifests is a finding, never an exception.
 * @throws UserError for a bad option, or if there is no document at all
 */
export function check(manifests: Manifest | readonly Manifest[], options: CheckOptions = {}): Report {
  assertSoundOptions(options);
  const { crds, existing, kubernetesVersion, namespace, selector, rules = [] } = options;
  assertSoundRules(rules);
  const config = parseConfig(toSource(options.config ?? '', '<config>'), [...RULES, ...rules]);
  const [configured] = config.crds;
  if (configured)
    throw new UserError(`${configured.place}: crds: check() reads no files; pass the CRDs in its "crds" option`);

  const ignored = new PathPatterns(config.ignorePaths);
  const files = toFiles(manifests, 'input');
  const result = checkFiles({
    files: files.filter(({ path }) => !ignored.covers(path)),
    skipped: files
      .filter(({ path }) => ignored.covers(path))
      .map(({ source }): Skipped => ({ file: source.file, reason: 'ignored path' })),
    crds: isAbsent(crds) ? undefined : toFiles(crds, 'crds'),
    existing: isAbsent(existing) ? undefined : toFiles(existing, 'existing'),
    config,
    kubernetesVersion: kubernetesVersion === undefined ? undefined : parseKubernetesVersion(kubernetesVersion),
    namespace: namespace === undefined ? undefined : parseNamespace(namespace),
    selector: isAbsent(selector) ? undefined : parseSelector(selector),
    skip: options.skip?.map(parseKindName),
    rules,
    now: options.now ?? new Date(),
  });
  assertFoundDocuments(result, 'the input');
  return toReport(result);
}

function toFiles(given: Manifest | readonly Manifest[], role: string): ManifestFile[] {
  const manifests: readonly Manifest[] = Array.isArray(given) ? given : [given];
  return manifests.map((manifest, index) => {
    const source = toSource(manifest, Array.isArray(given) ? `<${role} ${index}>` : `<${role}>`);
    return { source, path: source.file.replaceAll('\\', '/').replace(/^(?:\.\/)+/, ''), named: true };
  });
}

function toSource(given: Manifest, fallbackName: string): Source {
  if (typeof given === 'string' || given instanceof Uint8Array) return new Source(fallbackName, given);
  if (isNamedText(given)) {
    if (typeof given.text === 'string' || given.text instanceof Uint8Array) return new Source(given.file, given.text);
    throw new UserError(`${given.file}: "text" is neither a string nor bytes`);
  }
  try {
    return new Source(fallbackName, JSON.stringify(given, refuseNonFinite, 2) ?? '');
  } catch (error) {
    throw new UserError(`${fallbackName} cannot be written as JSON: ${error instanceof Error ? error.message : error}`);
  }
}

/** JSON.stringify would write null, which reads as absent. */
function refuseNonFinite(key: string, value: unknown): unknown {
  if (typeof value === 'number' && !Number.isFinite(value)) throw new RangeError(`${show(key)} is ${value}`);
  return value;
}

/** For callers in JavaScript, where no type stops a slip. */
function assertSoundOptions(options: CheckOptions): void {
  const unknown = Object.keys(options).find((name) => !OPTION_NAMES.includes(name));
  if (unknown) throw new UserError(`unknown option ${show(unknown)}${didYouMean(unknown, OPTION_NAMES)}`);
  for (const name of ['skip', 'rules'] as const) {
    if (!Array.isArray(options[name] ?? [])) throw new UserError(`the option ${show(name)} must be an array`);
  }
  const { now = new Date() } = options;
  if (!(now instanceof Date) || Number.isNaN(now.getTime()))
    throw new UserError('the option "now" must be a valid Date');
}

function isNamedText(given: unknown): given is NamedText {
  return typeof given === 'object' && given !== null && 'file' in given && 'text' in given && !('kind' in given);
}
