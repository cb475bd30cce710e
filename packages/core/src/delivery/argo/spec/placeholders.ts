// What is not yet filled in within an Application's or an ApplicationSet's own fields.
import { placeholderNamesIn } from '../../../manifest/placeholders.js';
import type { InputFinding } from '../../../manifest/read.js';
import { canonicalJson, type Json } from '../../../object/json.js';
import type { Declared } from '../../declared.js';
import type { Field } from './field.js';

/** Whether something fills `${NAME}` in before Argo CD sees it. */
export function isUnknown(name: string, { file }: Declared): boolean {
  return !name.startsWith('ARGOCD_') && (file.unknowns?.isPlaceholder?.(name) ?? false);
}

export function holdsUnknown(value: Json | undefined, deliverer: Declared): boolean {
  if (!deliverer.file.unknowns?.isPlaceholder) return false;
  return placeholderNamesIn(canonicalJson(value)).some((name) => isUnknown(name, deliverer));
}

/** For the first of these names, paths or URLs that is not known yet. */
export function unknownAmong(fields: readonly Field[], deliverer: Declared): InputFinding | undefined {
  const mayBeTemplate = deliverer.file.unknowns?.isUndelivered;
  const field = fields.find(({ text }) => holdsUnknown(text, deliverer) || (mayBeTemplate && /\{\{.*\}\}/s.test(text)));
  return field?.unfollowed(
    holdsUnknown(field.text, deliverer)
      ? 'it has a placeholder whose value is not known; supply that with --var'
      : 'it is a template that nothing here fills in',
  );
}
