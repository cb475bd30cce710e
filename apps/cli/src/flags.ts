/** A parser for commander that gathers the values of every use of a flag. */
export function repeatable<Value>(parse: (text: string) => Value[]): (text: string, earlier?: Value[]) => Value[] {
  return (text, earlier = []) => [...earlier, ...parse(text)];
}
