// The formats of strings that the server checks in every release.

import { isBase64 } from './base64.js';
import { nanosOfDuration } from './go-duration.js';
import { canonicalIpv6, parseCidr, parseIp } from './ip.js';
import { isEmail, isHostname, isMac, isRequestUri } from './network-formats.js';
import { isDate } from './time.js';

export interface Format {
  /** The format in words, to follow "is not" in a message. */
  description: string;
  accepts(text: string): boolean;
}

const CLOCK = /^(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d(?:.\d+)?(?:z|[+-]\d\d:\d\d)$/;
const CARD_NUMBER =
  /^(?:4\d{12}(?:\d{3})?|5[1-5]\d{14}|6(?:011|5\d\d)\d{12}|3[47]\d{13}|3(?:0[0-5]|[68]\d)\d{11}|(?:2131|1800|35\d{3})\d{11})$/;
const CHANNEL = '\\s*(?:25[0-5]|2[0-4]\\d|1\\d\\d|[1-9]?\\d)\\s*';

function matching(description: string, pattern: RegExp): Format {
  return { description, accepts: (text) => pattern.test(text) };
}

function uuid(description: string, version = '\\h', variant = '\\h'): Format {
  const pattern = `^\\h{8}-?\\h{4}-?${version}\\h{3}-?${variant}\\h{3}-?\\h{12}$`;
  return matching(description, new RegExp(pattern.replaceAll('\\h', '[\\da-f]'), 'i'));
}

/** By name without dashes, as the server compares them. */
const FORMATS = new Map<string, Format>([
  ['uri', { description: 'an absolute URI or path', accepts: isRequestUri }],
  ['email', { description: 'an email address', accepts: isEmail }],
  ['hostname', { description: 'a host name', accepts: isHostname }],
  ['ipv4', { description: 'an IPv4 address', accepts: (text) => text.includes('.') && !!parseIp(text) }],
  ['ipv6', { description: 'an IPv6 address', accepts: (text) => canonicalIpv6(text) !== undefined }],
  ['cidr', { description: 'an address range such as 10.0.0.0/16', accepts: (text) => !!parseCidr(text) }],
  ['mac', { description: 'a MAC address', accepts: isMac }],
  ['uuid', uuid('a UUID')],
  ['uuid3', uuid('a UUID of version 3', '3')],
  ['uuid4', uuid('a UUID of version 4', '4', '[89ab]')],
  ['uuid5', uuid('a UUID of version 5', '5', '[89ab]')],
  ['bsonobjectid', matching('a BSON object id of 24 hexadecimal digits', /^[\da-f]{24}$/i)],
  ['isbn', { description: 'an ISBN', accepts: (text) => isIsbn10(text) || isIsbn13(text) }],
  ['isbn10', { description: 'an ISBN of 10 digits', accepts: isIsbn10 }],
  ['isbn13', { description: 'an ISBN of 13 digits', accepts: isIsbn13 }],
  ['creditcard', { description: 'a credit card number', accepts: isCardNumber }],
  ['ssn', matching('a US social security number', /^\d{3}[- ]\d\d[- ]\d{4}$/)],
  ['hexcolor', matching('a colour such as #00aaff', /^#?(?:[\da-f]{3}){1,2}$/i)],
  ['rgbcolor', matching('a colour such as rgb(0,170,255)', new RegExp(`^rgb\\(${CHANNEL},${CHANNEL},${CHANNEL}\\)$`))],
  [
    'byte',
    { description: 'base64 on one line', accepts: (text) => text !== '' && !/[\r\n]/.test(text) && isBase64(text) },
  ],
  ['password', { description: 'a string', accepts: () => true }],
  ['date', { description: 'a date such as 2026-03-31', accepts: isDate }],
  ['datetime', { description: 'a time such as 2026-03-31T09:30:00Z', accepts: isDateTime }],
  ['duration', { description: 'a duration such as 1h30m', accepts: (text) => nanosOfDuration(text) !== undefined }],
]);

export function formatNamed(name: string): Format | undefined {
  return name ? FORMATS.get(name.replaceAll('-', '')) : undefined;
}

function isDateTime(text: string): boolean {
  const [date = '', clock = ''] = text.toLowerCase().split('t');
  return isDate(date) && CLOCK.test(clock);
}

function checksum(digits: string, term: (digit: number, index: number) => number): number {
  return [...digits].reduce((sum, digit, index) => sum + term(digit === 'X' ? 10 : Number(digit), index), 0);
}

function isIsbn10(text: string): boolean {
  const digits = text.replace(/[\s-]/g, '');
  return /^\d{9}[\dX]$/.test(digits) && checksum(digits, (digit, index) => digit * (index + 1)) % 11 === 0;
}

function isIsbn13(text: string): boolean {
  const digits = text.replace(/[\s-]/g, '');
  return /^\d{13}$/.test(digits) && checksum(digits, (digit, index) => (index % 2 ? 3 * digit : digit)) % 10 === 0;
}

function isCardNumber(text: string): boolean {
  const digits = text.replace(/\D/g, '');
  const luhn = (digit: number, index: number): number =>
    (digits.length - index) % 2 ? digit : 2 * digit - (digit > 4 ? 9 : 0);
  return CARD_NUMBER.test(digits) && checksum(digits, luhn) % 10 === 0;
}
