/** A mistake of the user's that keeps Keelguard from doing its job. Programs print the message alone, and exit 2. */
export class UserError extends Error {
  override name = 'UserError';
}
