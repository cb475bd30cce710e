export { builtProgram, ServerProcess } from '../servers/process.js';
export { defineReports, deployment } from './fixtures.js';
export { ControllerInstallation } from './installation.js';
export { REPORTS, reportsIn, writesThrough } from './observations.js';
export { CONTROLLER_USER, createDeployer, runCommandsIn } from './opt-in.js';
export { Stage } from './stage.js';
