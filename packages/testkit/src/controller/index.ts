export { builtProgram, ServerProcess } from '../servers/process.js';
export { defineReports, deployment } from './fixtures.js';
export { ControllerInstallation } from './installation.js';
export { REPORTS, reportsIn, writesThrough } from './observations.js';
export { Stage } from './stage.js';
