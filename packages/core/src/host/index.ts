export { STDIN_PATH } from './find-files.js';
export { gatherInput } from './gather.js';
