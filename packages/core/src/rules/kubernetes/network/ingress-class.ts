import { dnsSubdomainProblem } from '../../../object/names.js';
import { show } from '../../../object/show.js';
import type { networking } from '../../../release/types.js';
import {
  byField,
  type Check,
  dnsLabel,
  firstOf,
  forbidden,
  immutable,
  maxLength,
  oneOf,
  required,
  shape,
  syntax,
} from '../checks/index.js';
import { typedReference } from './ingress.js';

const controllerName = syntax((name) => {
  const [, domain, path] = /^([^/]+)\/(.+)$/s.exec(name) ?? [];
  if (!domain || !path) return 'is not a domain and a path, such as example.com/ingress-controller';
  const inDomain = dnsSubdomainProblem(domain);
  if (inDomain) return `has a domain that ${inDomain}`;
  const stray = /[^\w/.~%!$&'()*+,;=:-]/u.exec(path)?.[0];
  return stray && `holds ${show(stray)}, which the path of a URL cannot`;
});

const parameters: Check<networking.IngressClassParametersReference> = shape(
  { scope: oneOf('Cluster', 'Namespace') },
  typedReference,
  byField('scope', {
    Cluster: shape({ namespace: forbidden('unless the scope is "Namespace"') }),
    Namespace: shape({ namespace: required(dnsLabel, 'the scope "Namespace" needs it') }),
  }),
);

export const ingressClass: Check<networking.IngressClass> = shape({
  spec: shape({ controller: firstOf(required(maxLength(250)), controllerName, immutable), parameters }),
});
