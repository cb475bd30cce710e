import { orNothing } from '../../object/attempt.js';
import { HOUR, MILLISECOND, MINUTE, SECOND } from '../../object/go-duration.js';
import { getOrCreate } from '../../object/maps.js';
import { CelError, type Timestamp, type Value } from '../runtime/values.js';
import { define, type Implementation } from './define.js';
import {
  checkedDuration,
  checkedTimestamp,
  formatDuration,
  formatTimestamp,
  parseGoDuration,
  parseRfc3339,
  wholeUnitsOf,
} from './time-text.js';

const DAY_MS = 86_400_000;
/** A look into the table of zones is about this much slower than a step. */
const ZONE_EFFORT = 200;
const UNKNOWN_ZONE = new CelError('a string is neither a time zone such as Europe/Paris nor an offset such as +01:00');

/** Each reads a date whose UTC fields show the local time. */
const PARTS: Readonly<Record<string, (date: Date) => number>> = {
  getFullYear: (date) => date.getUTCFullYear(),
  getMonth: (date) => date.getUTCMonth(),
  getDayOfYear: (date) => (date.getTime() - new Date(date).setUTCMonth(0, 1)) / DAY_MS,
  getDayOfMonth: (date) => date.getUTCDate() - 1,
  getDate: (date) => date.getUTCDate(),
  getDayOfWeek: (date) => date.getUTCDay(),
  getHours: (date) => date.getUTCHours(),
  getMinutes: (date) => date.getUTCMinutes(),
  getSeconds: (date) => date.getUTCSeconds(),
  getMilliseconds: (date) => date.getUTCMilliseconds(),
};
const DURATION_UNITS = { getHours: HOUR, getMinutes: MINUTE, getSeconds: SECOND, getMilliseconds: MILLISECOND };

const zones = new Map<string, Intl.DateTimeFormat>();

function zoneNamed(timeZone: string): Intl.DateTimeFormat | undefined {
  const create = (): Intl.DateTimeFormat => new Intl.DateTimeFormat('en-US', { timeZone, timeZoneName: 'longOffset' });
  return orNothing(() => getOrCreate(zones, timeZone.toLowerCase(), create));
}

/** In seconds east of UTC. */
function offsetIn(zone: string, milliseconds: number): number | undefined {
  if (['', 'UTC', 'Local'].includes(zone)) return 0;
  const offset = /^[A-Z]/.test(zone)
    ? zoneNamed(zone)?.format(milliseconds).replace(/.*GMT/, '').replace(/^$/, '0:0')
    : zone;
  const [, sign, hours, minutes, seconds = 0] = /^([+-]?)(\d{1,6}):(\d{1,6})(?::(\d+))?$/.exec(offset ?? '') ?? [];
  if (hours === undefined) return undefined;
  return (sign === '-' ? -1 : 1) * (3600 * Number(hours) + 60 * Number(minutes) + Number(seconds));
}

function partIn(zone: string, { nanos }: Timestamp, part: (date: Date) => number): Value {
  const milliseconds = Number(wholeUnitsOf(nanos, MILLISECOND));
  const offset = offsetIn(zone, milliseconds);
  return offset === undefined ? UNKNOWN_ZONE : BigInt(part(new Date(milliseconds + 1000 * offset)));
}

function shifted({ nanos, offsetMinutes }: Timestamp, by: bigint): Value {
  return checkedTimestamp(nanos + by, offsetMinutes);
}

export function time(): Implementation[] {
  return [
    define('duration', ['string'], ([text]) => parseGoDuration(text)),
    define('timestamp', ['string'], ([text]) => {
      const moment = parseRfc3339(text);
      return moment instanceof CelError ? moment : checkedTimestamp(moment.nanos, moment.offsetMinutes);
    }),
    define('timestamp', ['int'], ([seconds]) => checkedTimestamp(seconds * SECOND)),
    define('int', ['duration'], ([{ nanos }]) => nanos),
    define('int', ['timestamp'], ([{ nanos }]) => wholeUnitsOf(nanos, SECOND)),
    define('string', ['duration'], ([duration]) => formatDuration(duration)),
    define('string', ['timestamp'], ([moment]) => formatTimestamp(moment)),
    define('_+_', ['duration', 'duration'], ([left, right]) => checkedDuration(left.nanos + right.nanos)),
    define('_+_', ['timestamp', 'duration'], ([moment, span]) => shifted(moment, span.nanos)),
    define('_+_', ['duration', 'timestamp'], ([span, moment]) => shifted(moment, span.nanos)),
    define('_-_', ['duration', 'duration'], ([left, right]) => checkedDuration(left.nanos - right.nanos)),
    define('_-_', ['timestamp', 'duration'], ([moment, span]) => shifted(moment, -span.nanos)),
    define('_-_', ['timestamp', 'timestamp'], ([left, right]) => checkedDuration(left.nanos - right.nanos)),
    ...Object.entries(PARTS).flatMap(([name, part]) => [
      define(name, ['timestamp'], ([moment]) => partIn('UTC', moment, part)),
      define(name, ['timestamp', 'string'], ([moment, zone], state) => {
        state.strain(ZONE_EFFORT);
        return partIn(zone, moment, part);
      }),
    ]),
    ...Object.entries(DURATION_UNITS).map(([name, unit]) => define(name, ['duration'], ([{ nanos }]) => nanos / unit)),
  ];
}
