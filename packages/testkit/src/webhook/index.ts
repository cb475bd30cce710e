export { builtProgram } from '../servers/process.js';
export { defineKind, defineOverrides, override, overridesPath, reviewOf } from './fixtures.js';
export { Installation } from './installation.js';
export { Replica } from './replica.js';
