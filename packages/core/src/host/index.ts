export { STDIN_PATH } from './find-files.js';
export { gatherInput, gatherManifests } from './gather.js';
export { writeFiles } from './write-files.js';
