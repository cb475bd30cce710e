// Durations and timestamps, as Go reads and writes them.

import { MILLISECOND, nanosOfGoDuration, SECOND } from '../../object/go-duration.js';
import { isTime } from '../../object/time.js';
import { CelError, Duration, OVERFLOW, Timestamp } from '../runtime/values.js';

/** The years 1 to 9999. */
export const [FIRST_MOMENT, END_OF_TIME] = [-62_135_596_800n * SECOND, 253_402_300_800n * SECOND];
const CLOCK = /T(\d+):(\d+):(\d+)(?:[.,](\d{1,9})\d*)?(?:Z|([+-])(\d+):(\d+))$/;

export function checkedDuration(nanos: bigint): Duration | CelError {
  return BigInt.asIntN(64, nanos) === nanos ? new Duration(nanos) : OVERFLOW;
}

export function checkedTimestamp(nanos: bigint, offsetMinutes = 0): Timestamp | CelError {
  return nanos >= FIRST_MOMENT && nanos < END_OF_TIME ? new Timestamp(nanos, offsetMinutes) : OVERFLOW;
}

/** Rounds down, also before 1970. */
export function wholeUnitsOf(nanos: bigint, unit: bigint): bigint {
  return (nanos < 0n ? nanos - unit + 1n : nanos) / unit;
}

export function parseGoDuration(text: string): Duration | CelError {
  const nanos = nanosOfGoDuration(text);
  return nanos === undefined ? new CelError('a string is not a duration such as 1h30m') : checkedDuration(nanos);
}

/** Takes any year from 0 on. */
export function parseRfc3339(text: string): Timestamp | CelError {
  if (!isTime(text)) return new CelError('a string is not a time such as 2026-03-31T09:30:00Z');
  const [, hours, minutes, seconds, fraction = '', sign, offsetHours = 0, offsetMinutes = 0] = CLOCK.exec(text) ?? [];
  const offset = (sign === '-' ? -1 : 1) * (60 * Number(offsetHours) + Number(offsetMinutes));
  const sinceMidnight = 3600 * Number(hours) + 60 * (Number(minutes) - offset) + Number(seconds);
  const milliseconds = Date.parse(`${text.slice(0, 10)}T00:00:00Z`) + 1000 * sinceMidnight;
  return new Timestamp(BigInt(milliseconds) * MILLISECOND + BigInt(fraction.padEnd(9, '0')), offset);
}

export function formatDuration({ nanos }: Duration): string {
  const seconds = Number(nanos / SECOND) + Number(nanos % SECOND) / 1e9;
  return `${nanos !== 0n && Math.abs(seconds) < 1e-6 ? seconds.toFixed(9).replace(/0+$/, '') : seconds}s`;
}

export function formatTimestamp({ nanos, offsetMinutes }: Timestamp): string {
  const seconds = wholeUnitsOf(nanos, SECOND);
  const local = new Date((Number(seconds) + 60 * offsetMinutes) * 1000).toISOString().slice(0, -'.000Z'.length);
  const fraction = `.${String(nanos - seconds * SECOND).padStart(9, '0')}`.replace(/\.?0*$/, '');
  const offset = [Math.trunc(Math.abs(offsetMinutes) / 60), Math.abs(offsetMinutes) % 60].map((part) =>
    String(part).padStart(2, '0'),
  );
  return local + fraction + (offsetMinutes === 0 ? 'Z' : (offsetMinutes < 0 ? '-' : '+') + offset.join(':'));
}
