// From what a program hands to the library, to the files and the config that the engine takes.
import type { Config } from '../config/config.js';
import { parseConfig, pathsNamedIn } from '../config/parse.js';
import { readPolicies } from '../config/policies.js';
import type { InputFiles, ManifestFile } from '../manifest/file.js';
import { Source } from '../manifest/source.js';
import { isAbsent } from '../object/json.js';
import { PathPatterns } from '../object/path-patterns.js';
import type { Rule } from '../object/rule.js';
import { show } from '../object/show.js';
import { didYouMean } from '../object/suggest.js';
import { UserError } from '../object/user-error.js';
import { soundRules } from '../rules/added.js';

/** Text with the name that its findings carry, and that the config's patterns match. */
export interface NamedText {
  file: string;
  text: string | Uint8Array;
}

/** YAML or JSON, as text or bytes, or a Kubernetes object. */
export type Manifest = string | Uint8Array | NamedText | object;

export interface RuleOptions {
  /** What keelguard.yaml would hold, as text or an object. */
  config?: string | Uint8Array | NamedText | object;
  /** Your own, besides those that Keelguard comes with. */
  rules?: readonly Rule[];
  /** Validating and mutating admission policies, with their bindings and parameters. */
  policies?: Manifest | readonly Manifest[];
  /** Decides which exceptions have expired. Default: the present. */
  now?: Date;
}

/** @throws UserError */
export function toInput(
  manifests: Manifest | readonly Manifest[],
  options: RuleOptions,
): InputFiles & { config: Config; now: Date } {
  const { rules = [], now = new Date() } = options;
  if (!Array.isArray(rules)) throw new UserError('the option "rules" must be an array');
  if (!(now instanceof Date) || Number.isNaN(now.getTime()))
    throw new UserError('the option "now" must be a valid Date');
  const source = toSource(options.config ?? '', '<config>');
  const {
    policies: [policy],
    plugins: [plugin],
  } = pathsNamedIn(source);
  if (policy)
    throw new UserError(`${policy.place}: policies: the library reads no files; pass them in the "policies" option`);
  if (plugin)
    throw new UserError(`${plugin.place}: plugins: the library reads no files; pass their rules in the "rules" option`);
  const policies = readPolicies(isAbsent(options.policies) ? [] : toFiles(options.policies, 'policies'));
  const config = parseConfig(source, { ...policies, addedRules: [...policies.addedRules, ...soundRules(rules)] });
  const ignored = new PathPatterns(config.ignorePaths);
  const files = toFiles(manifests, 'input');
  const hidden = files.filter(({ path }) => ignored.covers(path));
  return {
    files: files.filter(({ path }) => !ignored.covers(path)),
    skipped: hidden.map(({ source }) => ({ file: source.file, reason: 'ignored path' })),
    hidden,
    config,
    now,
  };
}

/**
 * For callers in JavaScript, where no type stops a slip.
 * @throws UserError
 */
export function assertKnownOptions(options: object, names: readonly string[]): void {
  const unknown = Object.keys(options).find((name) => !names.includes(name));
  if (unknown) throw new UserError(`unknown option ${show(unknown)}${didYouMean(unknown, names)}`);
}

export function toFiles(given: Manifest | readonly Manifest[], role: string): ManifestFile[] {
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

function isNamedText(given: unknown): given is NamedText {
  return typeof given === 'object' && given !== null && 'file' in given && 'text' in given && !('kind' in given);
}
