export { STDIN_PATH } from './find-files.js';
export { findManifests } from './find-manifests.js';
export { gatherInput } from './gather.js';
export { writeFiles } from './write-files.js';
