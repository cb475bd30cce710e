import type { LabelRules } from '../labels/label-rules.js';
import * as input from '../manifest/input-rules.js';
import type { Rule, RuleInfo } from '../object/rule.js';
import { show } from '../object/show.js';
import { closest } from '../object/suggest.js';
import { UserError } from '../object/user-error.js';
import { matchesWildcard } from '../object/wildcard.js';
import { ADMISSION_RULES } from './admission-chain.js';
import { clusterSelector } from './fleet/cluster-selector.js';
import { overrideCount } from './fleet/override-count.js';
import { overrideType, patchPath, patchValue } from './fleet/patches.js';
import { sameResource } from './fleet/same-resource.js';
import { duplicateSelector, oneOverridePerResource, selectByName } from './fleet/targets.js';
import { classReference } from './gardener/class-reference.js';
import { replicas } from './gardener/replicas.js';
import { selector } from './gardener/selector.js';
import { noInPlaceUpdate, strategyParameters, strategyType } from './gardener/strategy.js';
import { GITOPS_RULES } from './gitops.js';
import { INSTALLER_RULES } from './installer/rules.js';
import { cel, celUnevaluated } from './kubernetes/cel.js';
import * as decoding from './kubernetes/decoding.js';
import { finalizer } from './kubernetes/finalizer.js';
import { metadata } from './kubernetes/metadata.js';
import { name } from './kubernetes/name.js';
import { subjects } from './kubernetes/subjects.js';
import { podTemplateLabels } from './labels/pod-template.js';
import { requiredLabels } from './labels/required.js';
import { overwritten, stamp } from './labels/stamp.js';
import { REFERENCE_RULES } from './references/index.js';
import { RENDERING_RULES } from './rendering.js';

/** The rules that run on a decoded object, in the order of their findings. */
export function objectRules(labels: LabelRules): Rule[] {
  return [
    name,
    metadata,
    finalizer,
    ...ADMISSION_RULES,
    overrideCount,
    selectByName,
    duplicateSelector,
    oneOverridePerResource,
    sameResource,
    clusterSelector,
    overrideType,
    patchPath,
    patchValue,
    replicas,
    strategyType,
    noInPlaceUpdate,
    strategyParameters,
    selector,
    classReference,
    requiredLabels(labels.require),
    podTemplateLabels(labels),
    ...REFERENCE_RULES,
  ];
}

/** Every rule that Keelguard comes with. */
export const RULES: readonly RuleInfo[] = [
  input.syntax,
  input.notAManifest,
  input.unreadableFile,
  input.limit,
  input.template,
  input.duplicateKey,
  input.duplicateObject,
  input.unreadText,
  ...RENDERING_RULES,
  ...GITOPS_RULES,
  ...INSTALLER_RULES,
  decoding.apiVersion,
  decoding.unknownKind,
  decoding.unknownField,
  decoding.catalogueField,
  decoding.catalogueValue,
  decoding.droppedField,
  decoding.type,
  decoding.format,
  decoding.schema,
  cel,
  celUnevaluated,
  decoding.size,
  ...Object.values(subjects),
  ...objectRules({ require: [], stamp: [] }),
  stamp,
  overwritten,
];

/** The end of a message about an id that no rule has. */
export function suggestRule(id: string, rules: readonly RuleInfo[] = RULES): string {
  const ids = rules.map((rule) => rule.id);
  const families = ids.map((known) => known.replace(/\/.*/, '/*'));
  const meant = ids.find((known) => known.endsWith(`/${id}`)) ?? closest(id, [...ids, ...families]);
  return meant ? `did you mean ${show(meant)}?` : '"keelguard rules" lists them';
}

/**
 * By an id, a pattern such as `fleet/*`, or the name of a family.
 * @throws UserError if there is none
 */
export function findRules(id: string, rules: readonly RuleInfo[]): RuleInfo[] {
  const found = rules.filter((rule) => matchesWildcard(id, rule.id) || rule.id.startsWith(`${id}/`));
  if (found.length === 0) throw new UserError(`unknown rule ${show(id)}; ${suggestRule(id, rules)}`);
  return found;
}
