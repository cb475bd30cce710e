// Paths of files.
import { type Check, firstOf, syntax } from '../checks/index.js';

const PARENT_STEP = /(?:^|\/)\.\.(?:\/|$)/;

export const withoutParentSteps: Check<string> = syntax((path) =>
  PARENT_STEP.test(path) ? 'must not have ".." as a step' : undefined,
);

/** A path that stays inside the folder that it starts from. */
export const relativePath: Check<string> = firstOf(
  syntax((path) => (path.startsWith('/') ? 'is absolute, which this path cannot be; remove the first "/"' : undefined)),
  withoutParentSteps,
);

/** The path of a file that the kubelet writes into a volume. */
export const filePath: Check<string> = firstOf(
  relativePath,
  syntax((path) => (path.startsWith('..') ? 'starts with "..", which the kubelet keeps for its own files' : undefined)),
);
