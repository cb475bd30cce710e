export { defineKind, defineOverrides, override, overridesPath, reviewOf } from './fixtures.js';
export { Installation } from './installation.js';
export { builtProgram, Replica } from './replica.js';
