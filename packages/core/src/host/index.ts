export { type ConfigFiles, readConfigFiles } from './config-files.js';
export { findFiles, STDIN_PATH } from './find-files.js';
export * from './gather.js';
export { type LoadedConfig, loadConfig, openConfig } from './load-config.js';
export { PACKED_CONFIG, packConfig } from './pack-config.js';
export { fileLocator } from './repository.js';
export { describeSystemError } from './system-error.js';
export { writeFiles } from './write-files.js';
