/** The API server repeats a warning with every request that earns it. */
export function withoutRepeats(warn: (text: string) => void): (text: string) => void {
  const told = new Set<string>();
  return (text) => {
    if (!told.has(text)) warn(text);
    told.add(text);
  };
}
