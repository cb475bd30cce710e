export * from './ast.js';
export { ACCUMULATOR } from './macros.js';
export { parse } from './parser.js';
export { CelSyntaxError, positionOf } from './syntax-error.js';
