// As much of ASN.1's DER as certificates and requests for them need. An X.509 library would slow the start of every run.

export const TAG = {
  boolean: 0x01,
  integer: 0x02,
  bits: 0x03,
  octets: 0x04,
  oid: 0x06,
  sequence: 0x30,
  set: 0x31,
  explicit: 0xa0,
} as const;

export interface Element {
  tag: number;
  content: Buffer;
  /** The element's bytes, tag and length included. */
  whole: Buffer;
}

class MalformedDer extends Error {}

/** Reads the members of the one sequence that the bytes hold. Undefined if they are malformed. */
export function parseSequence<T>(der: Buffer, read: (members: Element[]) => T): T | undefined {
  try {
    const [sequence, ...trailing] = readElements(der);
    return trailing.length > 0 ? undefined : read(membersOf(sequence));
  } catch (error) {
    if (error instanceof MalformedDer) return undefined;
    throw error;
  }
}

/** @throws MalformedDer */
export function readElements(bytes: Buffer): Element[] {
  const elements: Element[] = [];
  for (let rest = bytes; rest.length > 0; ) {
    const element = readElement(rest);
    elements.push(element);
    rest = rest.subarray(element.whole.length);
  }
  return elements;
}

/** @throws MalformedDer */
export function tagged(element: Element | undefined, tag: number): Element {
  if (element?.tag !== tag) throw new MalformedDer();
  return element;
}

/** @throws MalformedDer */
export function membersOf(element: Element | undefined, tag: number = TAG.sequence): Element[] {
  return readElements(tagged(element, tag).content);
}

/** In dotted form. @throws MalformedDer */
export function oidOf(element: Element | undefined): string {
  const arcs: number[] = [];
  let arc = 0;
  for (const byte of tagged(element, TAG.oid).content) {
    arc = arc * 128 + (byte & 0x7f);
    if (byte & 0x80) continue;
    // The first number holds two arcs.
    const top = Math.min(Math.floor(arc / 40), 2);
    arcs.push(...(arcs.length > 0 ? [arc] : [top, arc - top * 40]));
    arc = 0;
  }
  return arcs.join('.');
}

function readElement(bytes: Buffer): Element {
  const [tag = 0, lengthByte = 0] = bytes;
  const isLong = lengthByte >= 0x80;
  const start = isLong ? 2 + lengthByte - 0x80 : 2;
  const length = isLong ? bytes.subarray(2, start).reduce((sum, byte) => sum * 256 + byte, 0) : lengthByte;
  const isPadded = isLong && (length < 0x80 || bytes[2] === 0);
  if (isPadded || start + length > bytes.length) throw new MalformedDer();
  return { tag, content: bytes.subarray(start, start + length), whole: bytes.subarray(0, start + length) };
}
