import { UserError } from '../user-error.js';

export class SelectorError extends UserError {
  override name = 'SelectorError';
}
