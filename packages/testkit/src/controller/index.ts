export { builtProgram, ServerProcess } from '../servers/process.js';
export { defineReports, deployment } from './fixtures.js';
export { ControllerInstallation } from './installation.js';
export { Stage } from './stage.js';
