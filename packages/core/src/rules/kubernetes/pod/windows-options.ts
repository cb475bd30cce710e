import { show } from '../../../object/show.js';
import type { core } from '../../../release/types.js';
import { all, type Check, dnsSubdomain, maxLength, shape, syntax } from '../checks/index.js';

const NETBIOS_NAME = /^(?!\.)[^\\/:*?"<>|]{1,15}$/u;
const DNS_LABEL = /^(?!-)[a-zA-Z0-9-]{1,63}(?<!-)$/;

function domainProblem(domain: string): string | undefined {
  if (NETBIOS_NAME.test(domain)) return undefined;
  if (!domain.split('.').every((label) => DNS_LABEL.test(label)))
    return 'has a domain that is neither a NetBIOS nor a DNS name';
  return domain.length > 255 ? `has a domain of ${domain.length} characters, but at most 255 are allowed` : undefined;
}

function userProblem(user: string): string | undefined {
  if (/^[. ]*$/.test(user)) return 'has no user, or one of only dots and spaces';
  const stray = /["/:;|=,+*?<>@[\]]/.exec(user)?.[0];
  if (stray) return `holds ${show(stray)}, which a user's name may not`;
  const length = Buffer.byteLength(user);
  return length > 104 ? `has a user of ${length} bytes, but at most 104 are allowed` : undefined;
}

const runAsUserName = syntax((name) => {
  if (/[^ -~\u0080-\uffff]/.test(name)) return 'holds a control character';
  const [first = '', second, third] = name.split('\\', 3);
  if (third !== undefined) return 'has several backslashes, but must be USER or DOMAIN\\USER';
  return second === undefined ? userProblem(first) : (domainProblem(first) ?? userProblem(second));
});

export const windowsOptions: Check<core.WindowsSecurityContextOptions> = shape({
  gmsaCredentialSpecName: dnsSubdomain,
  gmsaCredentialSpec: all(
    syntax((text) => (text === '' ? 'is empty; remove the field' : undefined)),
    maxLength(64 * 1024),
  ),
  runAsUserName,
});
