import { show } from '../../../object/show.js';
import type { core } from '../../../release/types.js';
import { about, type Check, each, labelValue, oneOf, qualifiedName, required, shape, unique } from '../checks/index.js';
import { subjects } from '../subjects.js';

export const taints: Check<core.Taint[]> = about(
  subjects.scheduling,
  each(
    shape({
      key: required(qualifiedName),
      value: labelValue,
      effect: required(oneOf('NoSchedule', 'PreferNoSchedule', 'NoExecute')),
    }),
  ),
  unique(({ key, effect }) => `the key ${show(key)} with the effect ${show(effect)}`, {
    identify: ({ key, effect }) => key && `${effect} ${key}`,
  }),
);
