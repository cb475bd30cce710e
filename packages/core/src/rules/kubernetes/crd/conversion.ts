import { X509Certificate } from 'node:crypto';
import { orNothing } from '../../../object/attempt.js';
import type { apiextensions } from '../../../release/types.js';
import { knownReviewVersion, webhookService, webhookUrl } from '../admission/client-config.js';
import {
  all,
  type Check,
  distinct,
  each,
  exactlyOneOf,
  forbidden,
  ifFeature,
  letterLabel,
  ratcheted,
  required,
  shape,
  union,
  where,
} from '../checks/index.js';
import { isEstablished, storedDefinitionAt } from './schema/stored.js';

const PEM_CERTIFICATE = /-----BEGIN CERTIFICATE-----[^-]*-----END CERTIFICATE-----/g;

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
  conversionReviewVersions: required(all(each(letterLabel), distinct, ratcheted(knownReviewVersion))),
});

const withoutWebhook: Check<unknown> = forbidden('unless the strategy is "Webhook"');

export const conversion: Check<apiextensions.CustomResourceConversion> = union('strategy', {
  None: shape({ webhook: shape({ clientConfig: withoutWebhook, conversionReviewVersions: withoutWebhook }) }),
  Webhook: shape({ webhook: required(webhook) }),
});

function holdsCertificate(base64: string): boolean {
  const blocks = Buffer.from(base64, 'base64').toString('latin1').match(PEM_CERTIFICATE) ?? [];
  return blocks.some((block) => orNothing(() => new X509Certificate(block)));
}
