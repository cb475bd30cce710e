// What the webhook uses.
export { mutate } from './mutate.js';
export { respond, respondUndecided } from './response.js';
export { parseReview, type Review, type Write } from './review.js';
export { type Arbiter, validate } from './validate.js';
export { isError, type Verdict } from './verdict.js';
export type { WebhookName } from './warnings.js';
