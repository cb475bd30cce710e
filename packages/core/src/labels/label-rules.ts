import type { Mark } from './instance/mark.js';
import type { Match } from './match.js';
import type { Selector } from './selector.js';

export interface LabelRequirement {
  match: Match;
  selector: Selector;
}

export interface Stamp extends Omit<Mark, 'namespace'> {
  match: Match;
  /** For the mark of `sync --app`, which is for all that the files declare. */
  sparesNothing?: true;
}

export interface LabelRules {
  require: readonly LabelRequirement[];
  stamp: readonly Stamp[];
}
