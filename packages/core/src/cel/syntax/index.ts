export * from './ast.js';
export { CompileError, positionOf } from './compile-error.js';
export { ACCUMULATOR } from './macros.js';
export { parse } from './parser.js';
export { RESERVED_WORDS } from './reserved.js';
