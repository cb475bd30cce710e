import { UserError } from '@keelguard/core';

/** A parser for commander that names the flag in its refusal. */
export function parsedAs<Value>(flag: string, parse: (text: string) => Value): (text: string) => Value {
  return (text) => {
    try {
      return parse(text);
    } catch (error) {
      throw error instanceof UserError ? new UserError(`${flag}: ${error.message}`) : error;
    }
  };
}

/** A parser for commander that gathers the values of every use of a flag. */
export function repeatable<Value>(parse: (text: string) => Value[]): (text: string, earlier?: Value[]) => Value[] {
  return (text, earlier = []) => [...earlier, ...parse(text)];
}
