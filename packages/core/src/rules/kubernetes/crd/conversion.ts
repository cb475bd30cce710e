import { X509Certificate } from 'node:crypto';
import type { apiextensions } from '../../../release/types.js';
import { webhookService, webhookUrl } from '../admission/client-config.js';
import {
  all,
  byField,
  type Check,
  distinct,
  each,
  exactlyOneOf,
  forbidden,
  ifFeature,
  oneOf,
  ratcheted,
  required,
  shape,
  where,
} from '../checks/index.js';
import { letterLabel } from './names.js';
import { isEstablished, storedDefinitionAt } from './schema/stored.js';

const PEM_CERTIFICATE = /-----BEGIN CERTIFICATE-----[^-]*-----END CERTIFICATE-----/g;

const someKnownVersion: Check<string[]> = (versions, site) => {
  if (!versions.includes('v1') && !versions.includes('v1beta1'))
    site.invalid('the API server speaks none of these versions; add "v1" or "v1beta1"');
};

const caBundle: Check<string> = (bundle, site) => {
  const stored = storedDefinitionAt(site)?.spec.conversion?.webhook?.clientConfig?.caBundle;
  if (bundle === '' || holdsCertificate(bundle) || (stored && !holdsCertificate(stored))) return;
  site.invalid(
    'the bundle holds no PEM certificate, which an established CRD refuses; give a real one, or leave it out',
  );
};

const clientConfig: Check<apiextensions.WebhookClientConfig> = shape(
  {
    url: webhookUrl,
    service: webhookService,
    caBundle: ifFeature('validatesConversionCaBundle', where(isEstablished, caBundle)),
  },
  exactlyOneOf('url', 'service'),
);

const webhook: Check<apiextensions.WebhookConversion> = shape({
  clientConfig: required(clientConfig),
  conversionReviewVersions: required(all(each(letterLabel), distinct, ratcheted(someKnownVersion))),
});

const withoutWebhook: Check<unknown> = forbidden('unless the strategy is "Webhook"');

export const conversion: Check<apiextensions.CustomResourceConversion> = shape(
  { strategy: required(oneOf('None', 'Webhook')) },
  byField('strategy', {
    Webhook: shape({ webhook: required(webhook) }),
    None: shape({ webhook: shape({ clientConfig: withoutWebhook, conversionReviewVersions: withoutWebhook }) }),
  }),
);

function holdsCertificate(base64: string): boolean {
  const blocks = Buffer.from(base64, 'base64').toString('latin1').match(PEM_CERTIFICATE) ?? [];
  return blocks.some((block) => {
    try {
      return Boolean(new X509Certificate(block));
    } catch {
      return false;
    }
  });
}
