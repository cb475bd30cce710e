import { type Check, syntax } from '../checks/index.js';

export const unpadded: Check<string> = syntax((text) =>
  /^\p{White_Space}|\p{White_Space}$/u.test(text) ? 'starts or ends with white space; remove it' : undefined,
);
