// The rules of stamping. Their faults are found in engine/stamping.ts.
import type { RuleInfo } from '../../object/rule.js';

export const stamp: RuleInfo = {
  id: 'labels/stamp',
  severity: 'error',
  description: 'An object cannot take the instance mark of labels.stamp in keelguard.yaml, or of "sync --app".',
  remedy: "Mend the field, or leave the object out of the stamp's match.",
};

export const overwritten: RuleInfo = {
  id: 'labels/overwritten',
  severity: 'warning',
  description: 'Stamping overwrites a different instance mark that the manifest has.',
  remedy: 'Take the mark out of the manifest, or stamp under another label key.',
};
