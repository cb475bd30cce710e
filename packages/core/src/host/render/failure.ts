import type { BuildFailure } from '../../delivery/builds.js';
import { ruleOf } from '../../delivery/outcomes.js';
import { invalid, type RuleFinding, under } from '../../object/finding.js';
import { UserError } from '../../object/user-error.js';

/** Why one chart or kustomization has no output. The others are still rendered. */
export class RenderFailure extends Error implements BuildFailure {
  readonly isCertain: boolean;
  readonly isOfDownload: boolean;
  /** As the program wrote it, so it may hold secrets and scratch paths. */
  readonly stderr: string;

  constructor(message: string, { isCertain = true, isOfDownload = false, stderr = '' } = {}) {
    super(message);
    this.isCertain = isCertain;
    this.isOfDownload = isOfDownload;
    this.stderr = stderr;
  }

  get finding(): RuleFinding {
    return under(ruleOf(this), invalid([], this.message));
  }
}

/** Helm or Kustomize is not installed, or is too old. */
export class NoRenderer extends UserError {}

/** Gives a failure as a result, and throws anything else. */
export function orFailure<Result>(run: Promise<Result>): Promise<Result | RenderFailure> {
  return run.catch((error: unknown) => {
    if (error instanceof RenderFailure) return error;
    throw error;
  });
}
