import { dnsSubdomainProblem } from '../../../object/names.js';
import { type Check, firstOf, maxLength, syntax } from '../checks/index.js';
import { domainProblem } from '../network/domain-names.js';

const MAX_SIGNER_LENGTH = 571;

export const signerName: Check<string> = firstOf(
  maxLength(MAX_SIGNER_LENGTH),
  syntax((name) => {
    const [domain = '', path, ...others] = name.split('/');
    if (path === undefined || others.length > 0) return 'is not a domain and a name, such as example.com/signer';
    const inDomain = domainProblem(domain);
    if (inDomain) return `has a domain that ${inDomain}`;
    const inPath = path.split('.').map(dnsSubdomainProblem).find(Boolean);
    return inPath && `has a part after the "/" that ${inPath}`;
  }),
);
