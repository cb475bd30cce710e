import { LIMITS } from './limits.js';

/** Why a document cannot be read. The message never quotes the document, which may be a Secret. */
export class ReadFault {
  constructor(
    readonly cause: 'syntax' | 'limit',
    readonly message: string,
    /** From the start of the document. */
    readonly offset: number,
  ) {}
}

export function syntaxFault(message: string, offset: number): ReadFault {
  return new ReadFault('syntax', message, offset);
}

export function nestingFault(offset: number): ReadFault {
  return new ReadFault('limit', `the nesting is deeper than the limit of ${LIMITS.nesting} levels`, offset);
}

export const TOO_MANY_NODES = new ReadFault(
  'limit',
  `the document has more than the limit of ${LIMITS.documentNodes} keys and values`,
  0,
);
