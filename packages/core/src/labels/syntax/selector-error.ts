import { UserError } from '../../object/user-error.js';

export class SelectorError extends UserError {
  override name = 'SelectorError';
}
