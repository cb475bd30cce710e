import { isBase64 } from '../../../object/base64.js';

export interface PemBlock {
  label: string;
  hasHeaders: boolean;
  bytes: Buffer;
}

/** Like Go, it passes over other text, and blocks that are damaged. */
export function* pemBlocks(text: string): Generator<PemBlock> {
  let label: string | undefined;
  let body = '';
  let hasHeaders = false;
  for (const line of text.split('\n').map((raw) => raw.trimEnd())) {
    const begun = /^-----BEGIN (.*)-----$/.exec(line)?.[1];
    if (begun !== undefined) [label, body, hasHeaders] = [begun, '', false];
    else if (label === undefined) continue;
    else if (line.startsWith('-----END ')) {
      if (line === `-----END ${label}-----` && isBase64(body))
        yield { label, hasHeaders, bytes: Buffer.from(body, 'base64') };
      label = undefined;
    } else if (body || !line.includes(':')) body += line.replace(/[ \t]/g, '');
    else hasHeaders = true;
  }
}

export function firstPemBlock(text: string): PemBlock | undefined {
  const [first] = pemBlocks(text);
  return first;
}
