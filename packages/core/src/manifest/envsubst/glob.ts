// The patterns of `${NAME#pattern}` and its kin: those of Go's path.Match, but with nothing special about "/".

/** Gives the offset after what it matches at `at`, which is before the end. */
type Term = (bytes: Buffer, at: number) => number | undefined;

const MEMBER = String.raw`(?:\\.|[^\\\]-])`;
const TERM = new RegExp(String.raw`\[(?:\^|(?!\^))(?:${MEMBER}(?:-${MEMBER})?)+\]|\\.|[^[\\]`, 'gsuy');
const RANGE = /\\?(.)(?:-\\?(.))?/gsu;
const REPLACEMENT = '\uFFFD';

/** The pattern matches bytes, since Flux also tries parts that end inside a character. A malformed pattern matches nothing. */
export function compileGlob(pattern: string): (bytes: Buffer) => boolean {
  const written = pattern.match(TERM) ?? [];
  if (written.join('') !== pattern) return () => false;
  const runs: Term[][] = [[]];
  for (const term of written) {
    if (term === '*') runs.push([]);
    else runs.at(-1)?.push(...termsOf(term));
  }
  return (bytes) => matches(runs, bytes);
}

function termsOf(written: string): Term[] {
  if (written === '?') return [oneCharacter(() => true)];
  if (written[0] !== '[') {
    const literal = Buffer.from(written.replace(/^\\/, ''));
    return [...literal].map((byte) => (bytes, at) => (bytes[at] === byte ? at + 1 : undefined));
  }
  const isNegated = written[1] === '^';
  const ranges = [...written.slice(isNegated ? 2 : 1, -1).matchAll(RANGE)].map(([, low = '', high = low]) => ({
    low: codeOf(low),
    high: codeOf(high),
  }));
  return [oneCharacter((code) => ranges.some(({ low, high }) => low <= code && code <= high) !== isNegated)];
}

/** A byte that starts no whole character counts as one. */
function oneCharacter(accepts: (code: number) => boolean): Term {
  return (bytes, at) => {
    const [character = REPLACEMENT] = bytes.toString('utf8', at, at + 4);
    const encoded = Buffer.from(character);
    const size = encoded.equals(bytes.subarray(at, at + encoded.length)) ? encoded.length : 1;
    return accepts(codeOf(character)) ? at + size : undefined;
  };
}

function codeOf(character: string): number {
  return character.codePointAt(0) ?? 0;
}

/** A star stands between each two runs, and takes as little as it can. */
function matches(runs: readonly Term[][], bytes: Buffer): boolean {
  let at = 0;
  return runs.every((run, index) => {
    const lastStart = index === 0 ? 0 : bytes.length;
    for (let start = at; start <= lastStart; start++) {
      const end = endOf(run, bytes, start);
      if (end === undefined || (index === runs.length - 1 && end < bytes.length)) continue;
      at = end;
      return true;
    }
    return false;
  });
}

function endOf(run: readonly Term[], bytes: Buffer, start: number): number | undefined {
  let at: number | undefined = start;
  for (const term of run) {
    if (at === undefined || at === bytes.length) return undefined;
    at = term(bytes, at);
  }
  return at;
}
