// `keelguard check` as a function, for text and objects that a program already has.
import { parseKindName } from './config/kind-name.js';
import { parseConfig } from './config/parse.js';
import { PathPatterns } from './config/path-patterns.js';
import { checkFiles } from './engine/check-files.js';
import { type LabelSelector, parseSelector } from './labels/selector.js';
import type { ManifestFile, Skipped } from './manifest/file.js';
import { Source } from './manifest/source.js';
import { parseNamespace } from './object/namespace.js';
import { toReport } from './report/json.js';
import { assertFoundDocuments } from './report/notices.js';
import type { Report } from './report/report.js';
import { assertSoundRules } from './rules/added.js';
import { RULES } from './rules/index.js';
import type { Rule } from './rules/rule.js';
import { parseKubernetesVersion } from './schema/version.js';
import { UserError } from './user-error.js';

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

/**
 * Reads no file and reaches no network. A fault in the manifests is a finding, never an exception.
 * @throws UserError for a bad option, or if there is no document at all
 */
export function check(manifests: Manifest | readonly Manifest[], options: CheckOptions = {}): Report {
  const { kubernetesVersion, namespace, selector, rules = [] } = options;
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
    crds: toFiles(options.crds ?? [], 'crds'),
    existing: toFiles(options.existing ?? [], 'existing'),
    config,
    kubernetesVersion: kubernetesVersion === undefined ? undefined : parseKubernetesVersion(kubernetesVersion),
    namespace: namespace === undefined ? undefined : parseNamespace(namespace),
    selector: selector === undefined ? undefined : parseSelector(selector),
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
  if (isNamedText(given)) return new Source(given.file, given.text);
  return new Source(fallbackName, JSON.stringify(given, undefined, 2) ?? '');
}

function isNamedText(given: unknown): given is NamedText {
  return typeof given === 'object' && given !== null && 'file' in given && 'text' in given && !('kind' in given);
}
