import { between, type Check } from '../checks/index.js';

export const userOrGroupId: Check<number | bigint> = between(0, 2 ** 31 - 1);
