import { labelOf, partsOf } from '../labels/instance/mark.js';
import type { LabelRequirement, Stamp } from '../labels/label-rules.js';
import type { Match } from '../labels/match.js';
import { parseSelector, type Selector } from '../labels/selector.js';
import type { Source } from '../manifest/source.js';
import type { FieldPath } from '../object/field-path.js';
import { globProblem } from '../object/glob.js';
import { isAbsent, type Json } from '../object/json.js';
import { PathPatterns } from '../object/path-patterns.js';
import type { RuleInfo } from '../object/rule.js';
import { show } from '../object/show.js';
import { didYouMean } from '../object/suggest.js';
import { isDate } from '../object/time.js';
import { matchesWildcard } from '../object/wildcard.js';
import { FEATURE_GATES, type GateSettings, isFeatureGate } from '../release/feature-gates.js';
import { oldestFirst, parseKubernetesVersions } from '../release/version.js';
import { RULES, suggestRule } from '../rules/index.js';
import { mergeFindings } from '../rules/kubernetes/custom/merge-findings.js';
import { validateValue } from '../rules/kubernetes/custom/openapi.js';
import { findUnknownFields } from '../schema/custom/unknown-fields.js';
import { type Config, type ConfiguredPath, EMPTY_CONFIG, type Exception } from './config.js';
import { ConfigText } from './config-text.js';
import { parseKindName } from './kind-name.js';
import { CONFIG_SHAPE, type WrittenConfig, type WrittenMatch } from './shape.js';
import { readVars } from './vars.js';

/** What a config's policies and plugins bring. */
export interface Additions extends Pick<Config, 'addedRules' | 'notices'> {
  mutatingPolicies?: Config['mutatingPolicies'];
  /** A cluster's policies are yet to come, so `policy/` with any name may be a rule. */
  expectsPolicies?: boolean;
}

interface KnownRules {
  known: readonly RuleInfo[];
  /** Takes the policies that are named, but not known. */
  awaited: Config['awaitedPolicies'][number][];
}

/**
 * The files that must be loaded before the config can be parsed.
 * @throws UserError
 */
export function pathsNamedIn(source: Source): Record<'policies' | 'plugins', ConfiguredPath[]> {
  const { text, written } = readShape(source);
  return { policies: readPaths(text, written, 'policies'), plugins: readPaths(text, written, 'plugins') };
}

/** @throws UserError with the place of each problem */
export function parseConfig(
  source: Source,
  { addedRules, mutatingPolicies = [], notices, expectsPolicies }: Additions = EMPTY_CONFIG,
): Config {
  const { text, written } = readShape(source);
  const rules: KnownRules = { known: [...RULES, ...addedRules, ...mutatingPolicies], awaited: [] };
  const levels = new Map(Object.entries(written.rules ?? {}));
  for (const pattern of levels.keys()) checkRulePattern(text, ['rules', { key: pattern }], pattern, rules);
  const config: Config = {
    kubernetesVersions: readVersions(text, written),
    featureGates: readGates(text, written),
    podSecurity: written.podSecurity,
    crds: readPaths(text, written, 'crds'),
    schemas: written.schemas ? readPaths(text, written, 'schemas') : undefined,
    ignorePaths: checkedPatterns(text, ['ignorePaths'], written.ignorePaths ?? []),
    sets: checkedPatterns(text, ['sets'], written.sets ?? []),
    mirrors: new Map(Object.entries(written.mirrors ?? {})),
    vars: readVars(text, written),
    rules: levels,
    labels: { require: readRequirements(text, written), stamp: readStamps(text, written) },
    exceptions: readExceptions(text, written, rules),
    addedRules,
    mutatingPolicies,
    clusterPolicies: [],
    awaitedPolicies: expectsPolicies ? [] : rules.awaited,
    notices,
  };
  text.assertSound();
  return config;
}

function readShape(source: Source): { text: ConfigText; written: WrittenConfig } {
  const text = new ConfigText(source);
  const value = text.value ?? {};
  const misfits = mergeFindings(findUnknownFields(value, CONFIG_SHAPE), validateValue(value, CONFIG_SHAPE));
  for (const { field, message } of misfits) text.complain(field, message);
  text.assertSound();
  return { text, written: value as WrittenConfig };
}

function readPaths(
  text: ConfigText,
  written: WrittenConfig,
  key: 'crds' | 'schemas' | 'policies' | 'plugins',
): ConfiguredPath[] {
  return (written[key] ?? []).map((path, index) => ({ path, place: text.placeOf([key, index]) }));
}

function readVersions(text: ConfigText, { kubernetesVersion }: WrittenConfig): string[] {
  const read = (value: Json, field: FieldPath): string[] =>
    // Unquoted, a version is a number, which loses a final zero.
    text.attempt(field, () => parseKubernetesVersions(text.spellingOf(field) ?? show(value))) ?? [];
  if (isAbsent(kubernetesVersion)) return [];
  if (!Array.isArray(kubernetesVersion)) return read(kubernetesVersion, ['kubernetesVersion']);
  return oldestFirst(kubernetesVersion.flatMap((value, index) => read(value, ['kubernetesVersion', index])));
}

function readGates(text: ConfigText, { featureGates }: WrittenConfig): GateSettings {
  for (const name of Object.keys(featureGates ?? {})) {
    if (isFeatureGate(name)) continue;
    const advice = didYouMean(name, Object.keys(FEATURE_GATES)) || '; leave it out, since no rule here depends on it';
    text.complain(['featureGates', { key: name }], `unknown feature gate ${show(name)}${advice}`);
  }
  return featureGates ?? {};
}

function readRequirements(text: ConfigText, { labels }: WrittenConfig): LabelRequirement[] {
  return (labels?.require ?? []).flatMap((requirement, index) => {
    const field = ['labels', 'require', index];
    const match = readMatch(text, [...field, 'match'], requirement.match);
    const selector = readSelector(text, [...field, 'selector'], requirement.selector);
    return selector ? [{ match, selector }] : [];
  });
}

function readStamps(text: ConfigText, { labels }: WrittenConfig): Stamp[] {
  return (labels?.stamp ?? []).map(({ match, ...mark }, index) => {
    const field = ['labels', 'stamp', index];
    if (text.attempt([...field, 'key'], () => partsOf(mark))) text.attempt([...field, 'app'], () => labelOf(mark));
    return { ...mark, match: readMatch(text, [...field, 'match'], match) };
  });
}

function readExceptions(text: ConfigText, { exceptions }: WrittenConfig, rules: KnownRules): Exception[] {
  return (exceptions ?? []).map(({ rule, match, reason, expires }, index) => {
    const field = ['exceptions', index];
    checkRulePattern(text, [...field, 'rule'], rule, rules);
    if (expires !== undefined && !isDate(expires))
      text.complain([...field, 'expires'], `${show(expires)} is not a day such as 2027-03-31`);
    return {
      rule,
      match: readMatch(text, [...field, 'match'], match),
      reason,
      expires,
      file: text.source.file,
      line: text.lineOf(field),
    };
  });
}

function readMatch(
  text: ConfigText,
  field: FieldPath,
  { kinds, namespaces, names, selector, paths }: WrittenMatch = {},
): Match {
  return {
    kinds: kinds?.flatMap((kind, index) => text.attempt([...field, 'kinds', index], () => parseKindName(kind)) ?? []),
    namespaces,
    names,
    selector: selector === undefined ? undefined : readSelector(text, [...field, 'selector'], selector),
    paths: paths && new PathPatterns(checkedPatterns(text, [...field, 'paths'], paths)),
  };
}

function readSelector(text: ConfigText, field: FieldPath, written: string): Selector | undefined {
  const selector = text.attempt(field, () => parseSelector(written));
  if (selector?.requirements.length === 0) text.complain(field, 'the selector is blank, so every object would meet it');
  return selector;
}

function checkedPatterns(text: ConfigText, field: FieldPath, patterns: string[]): string[] {
  return patterns.filter((pattern, index) => {
    const problem = globProblem(pattern);
    if (problem) text.complain([...field, index], problem);
    return !problem;
  });
}

function checkRulePattern(text: ConfigText, field: FieldPath, pattern: string, { known, awaited }: KnownRules): void {
  if (known.some(({ id }) => matchesWildcard(pattern, id))) return;
  // One file serves runs with and without the policies of a cluster, or of the input.
  if (!/^policy\/./.test(pattern))
    text.complain(field, `unknown rule ${show(pattern)}; ${suggestRule(pattern, known)}`);
  else if (!pattern.includes('*')) awaited.push({ id: pattern, place: text.placeOf(field) });
}
