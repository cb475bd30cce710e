// What the API server finds out about an expression without running it.
export type { Checked, Environment } from './checked.js';
export { estimateCost } from './cost.js';
export { type Extent, limitOf, type SchemaType, SchemaTypes } from './schema-types.js';
export { typeCheck } from './type-check.js';
