// What the webhook is wired from, besides what both servers share.
export type { Caller } from './admission/caller.js';
export { Reviewer, WEBHOOK_NAMES } from './admission/reviewer.js';
export type { Certificate } from './certificates/certificate.js';
export { keepOwnCertificate } from './certificates/own.js';
export { Rotation } from './certificates/rotation.js';
export { followSuppliedCertificate } from './certificates/supplied.js';
export { Claims } from './claims/claims.js';
export { webhookRights } from './install/rights.js';
export { LiveRules } from './inventory/live-rules.js';
export { type Endpoint, hostOfEndpoint, parseService, parseUrl } from './registration/endpoint.js';
export { Registrar } from './registration/registrar.js';
export { FAILURE_POLICIES, type FailurePolicy } from './registration/webhooks.js';
