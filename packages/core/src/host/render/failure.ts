import { invalid, type RuleFinding, under } from '../../object/finding.js';
import type { RuleInfo } from '../../object/rule.js';
import { renderFailed } from '../../rules/rendering.js';

/** Why one chart or kustomization has no output. The others are still rendered. */
export class RenderFailure extends Error {
  constructor(
    message: string,
    private readonly rule: RuleInfo = renderFailed,
  ) {
    super(message);
  }

  get finding(): RuleFinding {
    return under(this.rule, invalid([], this.message));
  }
}
