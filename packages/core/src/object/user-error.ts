/** A mistake of the user's that keeps Keelguard from doing its job. Programs print the message alone, and exit 2. */
export class UserError extends Error {
  override name = 'UserError';
}

/** A parser for the value of a flag or a field, which names that in its refusal. */
export function parsedAs<Value, Text = string>(flag: string, parse: (text: Text) => Value): (text: Text) => Value {
  return (text) => {
    try {
      return parse(text);
    } catch (error) {
      throw error instanceof UserError ? new UserError(`${flag}: ${error.message}`) : error;
    }
  };
}
