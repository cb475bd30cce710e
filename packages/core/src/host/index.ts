export { findFiles, STDIN_PATH } from './find-files.js';
export * from './gather.js';
export { type ConfigPlace, readConfig } from './load-config.js';
export { fileLocator } from './repository.js';
export { describeSystemError } from './system-error.js';
export { writeFiles } from './write-files.js';
