const DATE = /^(\d{4})-(\d\d)-(\d\d)$/;
// Go's parser takes an hour of one digit, a comma before the fraction, and offsets up to 24:60.
const TIME = /^(.{10})T(?:[01]?\d|2[0-3]):[0-5]\d:[0-5]\d([.,]\d+)?(?:Z|[+-](?:[01]\d|2[0-4]):(?:[0-5]\d|60))$/;
const GO_DURATION = /^[-+]?(?:0|(?:(?:\d+(?:\.\d*)?|\.\d+)(?:ns|[uµμ]s|ms|s|m|h))+)$/;
const MICROSECOND_DIGITS = 6;

/** `2026-03-31`, and a day that exists. */
export function isDate(text: string): boolean {
  const [, year = 0, month = 0, day = 0] = DATE.exec(text)?.map(Number) ?? [];
  const isLeap = year % 4 === 0 && (year % 100 !== 0 || year % 400 === 0);
  const days = [31, isLeap ? 29 : 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31][month - 1] ?? 0;
  return day >= 1 && day <= days;
}

export function isTime(text: string): boolean {
  return isDate(TIME.exec(text)?.[1] ?? '');
}

/** The start of the year 1, which Go writes as null. */
export function isZeroTime(text: string): boolean {
  return Date.parse(text) === Date.parse('0001-01-01T00:00:00Z');
}

export function isMicroTime(text: string): boolean {
  return isTime(text) && TIME.exec(text)?.[2]?.length === 1 + MICROSECOND_DIGITS;
}

export function isGoDuration(text: string): boolean {
  return GO_DURATION.test(text);
}
