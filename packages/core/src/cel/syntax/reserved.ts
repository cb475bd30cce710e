const LITERALS_AND_OPERATORS = 'true false null in';
const UNUSED = 'as break const continue else for function if import let loop package namespace return var void while';

/** The words that cannot be the name of a variable. */
export const RESERVED_WORDS: ReadonlySet<string> = new Set(`${LITERALS_AND_OPERATORS} ${UNUSED}`.split(' '));
