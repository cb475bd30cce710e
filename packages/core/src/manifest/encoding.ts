import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';
import type { Splice } from './splice.js';

const REPLACEMENT = '\uFFFD';
const BYTE_ORDER_MARK = '\uFEFF';
const LONGEST_BAD_SEQUENCE = 3;
const utf8 = new TextDecoder('utf-8', { ignoreBOM: true });

/** How a file holds its text: all that is needed to get its very bytes back. */
export class Encoding {
  private constructor(
    private readonly name: 'utf-8' | 'utf-16le' | 'utf-16be',
    private readonly isMarked: boolean,
    /** Kept only if some were replaced, so that the text cannot give them back. */
    private readonly bytes?: Uint8Array,
  ) {}

  /** As kubectl does: UTF-16 after its byte order mark, else UTF-8 with bad bytes replaced. */
  static decode(content: string | Uint8Array): { text: string; encoding: Encoding } {
    if (typeof content === 'string') {
      const isMarked = content.startsWith(BYTE_ORDER_MARK);
      return { text: isMarked ? content.slice(1) : content, encoding: new Encoding('utf-8', isMarked) };
    }
    const marked = getBOMEncoding(content);
    const text = new TextDecoder(marked ?? 'utf-8').decode(content);
    const bytes = text.includes(REPLACEMENT) ? content : undefined;
    return { text, encoding: new Encoding(marked ?? 'utf-8', marked !== null, bytes) };
  }

  /** The bytes of the decoded text, with the splices made. They must be in order, and must not overlap. */
  encode(text: string, splices: readonly Splice[] = []): Uint8Array {
    const mark = this.isMarked ? BYTE_ORDER_MARK : '';
    const bytes = this.bytes ?? this.#bytesOf(mark + text);
    const parts: Uint8Array[] = [];
    let offset = 0;
    let byte = this.#bytesOf(mark).length;
    const advance = (to: number): number => {
      byte = this.#skip(text.slice(offset, to), bytes, byte);
      offset = to;
      return byte;
    };
    let keptFrom = 0;
    for (const splice of splices) {
      parts.push(bytes.subarray(keptFrom, advance(splice.start)), this.#bytesOf(splice.text));
      keptFrom = advance(splice.end);
    }
    return Buffer.concat([...parts, bytes.subarray(keptFrom)]);
  }

  #bytesOf(text: string): Uint8Array {
    if (this.name === 'utf-8') return Buffer.from(text);
    const bytes = Buffer.from(text, 'utf16le');
    return this.name === 'utf-16le' ? bytes : bytes.swap16();
  }

  /** Where the bytes end that start at `start` and were decoded to this text. */
  #skip(text: string, bytes: Uint8Array, start: number): number {
    if (this.name !== 'utf-8') return start + 2 * text.length;
    const [first = '', ...rest] = text.split(REPLACEMENT);
    let at = start + Buffer.byteLength(first);
    for (const part of rest) {
      let length = LONGEST_BAD_SEQUENCE;
      while (length > 1 && utf8.decode(bytes.subarray(at, at + length)) !== REPLACEMENT) length--;
      at += length + Buffer.byteLength(part);
    }
    return at;
  }
}
