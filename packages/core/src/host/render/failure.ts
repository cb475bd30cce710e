import type { BuildFailure } from '../../delivery/builds.js';
import { ruleOf } from '../../delivery/outcomes.js';
import type { Place } from '../../manifest/written.js';
import { invalid, type RuleFinding, under } from '../../object/finding.js';
import { UserError } from '../../object/user-error.js';

type FailureDetails = Partial<Pick<RenderFailure, 'isCertain' | 'isOfDownload' | 'place' | 'stderr'>>;

/** Why one chart or kustomization has no output. The others are still rendered. */
export class RenderFailure extends Error implements BuildFailure {
  readonly isCertain: boolean;
  readonly isOfDownload: boolean;
  readonly place: Place | undefined;
  /** As the program wrote it, so it may hold secrets and scratch paths. */
  readonly stderr: string;

  constructor(message: string, { isCertain = true, isOfDownload = false, place, stderr = '' }: FailureDetails = {}) {
    super(message);
    this.isCertain = isCertain;
    this.isOfDownload = isOfDownload;
    this.place = place;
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
