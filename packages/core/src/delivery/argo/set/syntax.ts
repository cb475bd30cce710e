// The two syntaxes of an ApplicationSet's templates.
import type { Written } from '../../../manifest/written.js';

export interface Filled {
  /** Undefined if the template fails. */
  text?: string;
  /** The parameter that is all of the text, if one is. */
  whole?: Written;
  /** A parameter that it lacks, as the template spells it. */
  missing?: string;
  /** Why it fails, if not for a missing parameter. */
  failure?: { message: string; isCertain: boolean };
}

export type Syntax = (template: string, parameters: Written) => Promise<Filled>;
