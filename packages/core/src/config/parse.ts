import { labelOf, partsOf } from '../labels/instance/mark.js';
import { parseSelector, type Selector } from '../labels/selector.js';
import type { Source } from '../manifest/source.js';
import type { FieldPath } from '../object/field-path.js';
import { isAbsent } from '../object/json.js';
import { RULES, suggestRule } from '../rules/index.js';
import type { RuleInfo } from '../rules/rule.js';
import { mergeFindings } from '../schema/custom/merge-findings.js';
import { findUnknownFields } from '../schema/custom/unknown-fields.js';
import { validateValue } from '../schema/custom/validate.js';
import { isDate } from '../schema/time.js';
import { parseKubernetesVersion } from '../schema/version.js';
import { show } from '../wording/show.js';
import { type Config, EMPTY_CONFIG, type Exception, type LabelRequirement, type Stamp } from './config.js';
import { ConfigText } from './config-text.js';
import { parseKindName } from './kind-name.js';
import type { Match } from './match.js';
import { PathPatterns } from './path-patterns.js';
import { CONFIG_SHAPE, type WrittenConfig, type WrittenMatch } from './shape.js';
import { readVars } from './vars.js';
import { matchesWildcard } from './wildcard.js';

/** @throws UserError with the place of each problem */
export function parseConfig(source: Source, rules: readonly RuleInfo[] = RULES): Config {
  const text = new ConfigText(source);
  const value = text.value ?? {};
  const misfits = mergeFindings(findUnknownFields(value, CONFIG_SHAPE), validateValue(value, CONFIG_SHAPE));
  for (const { field, message } of misfits) text.complain(field, message);
  text.assertSound();

  const written = value as WrittenConfig;
  const levels = new Map(Object.entries(written.rules ?? {}));
  for (const pattern of levels.keys()) checkRulePattern(text, ['rules', { key: pattern }], pattern, rules);
  const config: Config = {
    kubernetesVersion: readVersion(text, written),
    crds: (written.crds ?? []).map((path, index) => ({ path, place: text.placeOf(['crds', index]) })),
    ignorePaths: checkedPatterns(text, ['ignorePaths'], written.ignorePaths ?? []),
    sets: checkedPatterns(text, ['sets'], written.sets ?? []),
    vars: readVars(text, written),
    rules: levels,
    labels: { require: readRequirements(text, written), stamp: readStamps(text, written) },
    exceptions: readExceptions(text, written, rules),
    addedRules: [],
  };
  text.assertSound();
  return config;
}

/**
 * With no file, the defaults.
 * @throws UserError
 */
export function configIn(source: Source | undefined): Config {
  return source ? parseConfig(source) : EMPTY_CONFIG;
}

function readVersion(text: ConfigText, { kubernetesVersion }: WrittenConfig): string | undefined {
  if (isAbsent(kubernetesVersion)) return undefined;
  const field = ['kubernetesVersion'];
  // Unquoted, 1.30 is the number 1.3.
  return text.attempt(field, () => parseKubernetesVersion(text.spellingOf(field) ?? show(kubernetesVersion)));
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

function readExceptions(text: ConfigText, { exceptions }: WrittenConfig, rules: readonly RuleInfo[]): Exception[] {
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
  for (const [index, pattern] of patterns.entries()) {
    if (pattern.startsWith('!'))
      text.complain([...field, index], 'a pattern cannot be negated; list the paths that it should cover');
  }
  return patterns;
}

function checkRulePattern(text: ConfigText, field: FieldPath, pattern: string, rules: readonly RuleInfo[]): void {
  if (rules.some(({ id }) => matchesWildcard(pattern, id))) return;
  text.complain(field, `unknown rule ${show(pattern)}; ${suggestRule(pattern, rules)}`);
}
