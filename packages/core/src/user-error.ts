/** A mistake of the user's that keeps Keelguard from doing its job. Programs print the message alone, and exit 2. */
export class UserError extends Error {
  override name = 'UserError';
}

/** A parser for a flag's value that names the flag in its refusal. */
export function parsedAs<Value>(flag: string, parse: (text: string) => Value): (text: string) => Value {
  return (text) => {
    try {
      return parse(text);
    } catch (error) {
      throw error instanceof UserError ? new UserError(`${flag}: ${error.message}`) : error;
    }
  };
}
