// The words in which the rules of built-in kinds are written.
export * from './addresses.js';
export * from './collections.js';
export * from './gates.js';
export * from './labels.js';
export * from './numbers.js';
export * from './presence.js';
export * from './site.js';
export * from './structure.js';
export * from './texts.js';
export * from './unions.js';
export * from './updates.js';
