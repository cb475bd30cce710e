// Where the API server reaches a webhook, for admission and for a CRD's conversion.
import { dnsSubdomainProblem, partProblem } from '../../../object/names.js';
import type { admissionregistration } from '../../../release/types.js';
import { type Check, exactlyOneOf, firstOf, portNumber, required, shape, syntax } from '../checks/index.js';
import { webhookUrlProblem } from './url.js';

export const webhookUrl: Check<string> = (url, site) => {
  const problem = webhookUrlProblem(url, site.release);
  if (problem) site.invalid(`the URL ${problem}; write it as https://host:port/path, where port and path are optional`);
};

const servicePath: Check<string> = syntax((path) => {
  if (path === '' || path === '/') return undefined;
  if (!path.startsWith('/')) return 'must start with "/"';
  const segments = path.slice(1, path.endsWith('/') ? -1 : undefined).split('/');
  return segments.map((segment) => partProblem('segment', segment, dnsSubdomainProblem)).find(Boolean);
});

export const webhookService: Check<admissionregistration.ServiceReference> = shape({
  name: required(),
  namespace: required(),
  port: portNumber,
  path: servicePath,
});

export const clientConfig: Check<admissionregistration.WebhookClientConfig> = firstOf(
  exactlyOneOf('url', 'service'),
  shape({ url: webhookUrl, service: webhookService }),
);

export const knownReviewVersion: Check<string[]> = (versions, site) => {
  if (!versions.includes('v1') && !versions.includes('v1beta1'))
    site.invalid('the API server speaks none of these versions; add "v1" or "v1beta1"');
};
