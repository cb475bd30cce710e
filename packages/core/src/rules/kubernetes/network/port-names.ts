import { type Check, each, required, shape, when } from '../checks/index.js';

export const namedIfSeveral: Check<{ name?: string }[]> = when(
  (ports) => ports.length > 1,
  each(shape({ name: required(undefined, 'where there are several ports, each needs a name') })),
);
