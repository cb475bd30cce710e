import { isBase64 } from '../../../object/base64.js';

export interface PemBlock {
  label: string;
  bytes: Buffer;
}

/** Like Go, it passes over other text, headers, and blocks that are damaged. */
export function firstPemBlock(text: string): PemBlock | undefined {
  let label: string | undefined;
  let body = '';
  for (const line of text.split('\n').map((raw) => raw.trimEnd())) {
    const begun = /^-----BEGIN (.*)-----$/.exec(line)?.[1];
    if (begun !== undefined) [label, body] = [begun, ''];
    else if (label === undefined) continue;
    else if (line === `-----END ${label}-----` && isBase64(body)) return { label, bytes: Buffer.from(body, 'base64') };
    else if (line.startsWith('-----END ')) label = undefined;
    else if (body || !line.includes(':')) body += line.replace(/[ \t]/g, '');
  }
  return undefined;
}
