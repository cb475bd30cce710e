// What the webhook uses.
export { ServerRules } from '../engine/server-rules.js';
export type { Json, JsonObject } from '../object/json.js';
export { mutate } from './mutate.js';
export { respond, respondUndecided } from './response.js';
export { type Review, readReview, type Write } from './review.js';
export { type Arbiter, validate } from './validate.js';
export { isError, type Verdict } from './verdict.js';
