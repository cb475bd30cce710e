/** Puts `text` in place of what is from `start` up to `end`. */
export interface Splice {
  start: number;
  end: number;
  text: string;
}

/** Sorts the splices, and joins those that touch or overlap. Insertions at one place keep the order that they came in. */
export function coalesce(splices: readonly Splice[]): Splice[] {
  const joined: Splice[] = [];
  for (const splice of splices.toSorted((a, b) => a.start - b.start || a.end - b.end)) {
    const last = joined.at(-1);
    if (last && splice.start <= last.end) {
      last.end = Math.max(last.end, splice.end);
      last.text += splice.text;
    } else joined.push({ ...splice });
  }
  return joined;
}

export function shifted({ start, end, text }: Splice, distance: number): Splice {
  return { start: start + distance, end: end + distance, text };
}

/** The splices must be in order. */
export function withSplices(text: string, splices: readonly Splice[]): string {
  const pieces = splices.map((splice, index) => text.slice(splices[index - 1]?.end ?? 0, splice.start) + splice.text);
  return pieces.join('') + text.slice(splices.at(-1)?.end ?? 0);
}
