import { invalid, type RuleFinding, under } from '../../object/finding.js';
import { renderFailed } from '../../rules/rendering.js';
import type { RuleInfo } from '../../rules/rule.js';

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
