// The names that a newer Go takes in `\p{NAME}`: in any case, and also the long names of Unicode's general categories.

const LONG_NAMES: Readonly<Record<string, string>> = {
  C: 'other',
  Cc: 'control cntrl',
  Cf: 'format',
  Cn: 'unassigned',
  Co: 'privateuse',
  Cs: 'surrogate',
  L: 'letter',
  LC: 'casedletter lc',
  Ll: 'lowercaseletter',
  Lm: 'modifierletter',
  Lo: 'otherletter',
  Lt: 'titlecaseletter',
  Lu: 'uppercaseletter',
  M: 'mark combiningmark',
  Mc: 'spacingmark',
  Me: 'enclosingmark',
  Mn: 'nonspacingmark',
  N: 'number',
  Nd: 'decimalnumber digit',
  Nl: 'letternumber',
  No: 'othernumber',
  P: 'punctuation punct',
  Pc: 'connectorpunctuation',
  Pd: 'dashpunctuation',
  Pe: 'closepunctuation',
  Pf: 'finalpunctuation',
  Pi: 'initialpunctuation',
  Po: 'otherpunctuation',
  Ps: 'openpunctuation',
  S: 'symbol',
  Sc: 'currencysymbol',
  Sk: 'modifiersymbol',
  Sm: 'mathsymbol',
  So: 'othersymbol',
  Z: 'separator',
  Zl: 'lineseparator',
  Zp: 'paragraphseparator',
  Zs: 'spaceseparator',
};

/** Quoted text and other escapes are matched only to be passed over. */
const ESCAPE = /\\Q.*?(?:\\E|$)|\\([pP])(?:\{(\^?)([\w -]+)\}|([a-z]))|\\./gs;

function standardName(written: string): string {
  const name = written.replace(/[_ -]/g, '').toLowerCase();
  const category = Object.keys(LONG_NAMES).find((short) => LONG_NAMES[short]?.split(' ').includes(name));
  return category ?? name.charAt(0).toUpperCase() + name.slice(1);
}

export function withStandardClassNames(pattern: string): string {
  return pattern.replace(ESCAPE, (whole, sign?: string, negation = '', name?: string, letter = '') =>
    sign ? `\\${sign}{${negation}${standardName(name ?? letter)}}` : whole,
  );
}
