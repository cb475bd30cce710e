import type { core } from '../../../release/types.js';
import { between, type Check, required, type Site, shape, syntax } from '../checks/index.js';

const MAX_INTERFACE_NAME = 64;
const HEXADECIMAL_NAME = /^(?:eui[^\n][A-Za-z0-9]{16}|naa[^\n][A-Za-z0-9]{32})$/u;

/** The server looks for `iqn.YYYY-MM.domain:name` at the end of the text, and takes anything before it. */
function isQualifiedName(text: string): boolean {
  const ending = text.split(/[,;*&$| \t\n\f\r]/).at(-1) ?? '';
  const words = ending.slice(0, -1).match(/[A-Za-z0-9.-]+:?/g) ?? [];
  return text.startsWith('iqn') && words.some((word) => word.endsWith(':') && /iqn\.\d{4}-\d\d\.[^:]/.test(word));
}

const iscsiName: Check<string> = syntax((text) =>
  isQualifiedName(text) || HEXADECIMAL_NAME.test(text)
    ? undefined
    : 'is not an iSCSI name: write it as "iqn.2001-04.com.example:disk", or as "eui." with 16 digits or "naa." with 32',
);

export const iscsi: Check<core.ISCSIVolumeSource> = shape(
  { targetPortal: required(), iqn: required(iscsiName), lun: between(0, 255), initiatorName: iscsiName },
  ({ chapAuthDiscovery, chapAuthSession, secretRef }, site) => {
    if ((chapAuthDiscovery || chapAuthSession) && !secretRef)
      site.at('secretRef').required('CHAP authentication is on, so "secretRef" must name the Secret for it');
  },
);

/** With an initiator of its own, a volume gets an interface that is named after it and its portal. */
export function checkInterfaceName(source: core.ISCSIVolumeSource | undefined, volumeName: string, site: Site): void {
  if (source?.initiatorName === undefined) return;
  const length = Buffer.byteLength(`${volumeName}:${source.targetPortal ?? ''}`);
  if (length > MAX_INTERFACE_NAME)
    site.invalid(
      `the volume's name, a colon and targetPortal have ${length} bytes, but with an initiatorName at most ${MAX_INTERFACE_NAME} are allowed`,
    );
}
