// What a schema's `format` asks of a value in one release.

import type { FieldPath } from '../../../object/field-path.js';
import { type Finding, invalid } from '../../../object/finding.js';
import { type Format, formatNamed } from '../../../object/formats.js';
import { isInt64 } from '../../../object/json.js';
import { dnsLabelProblem, dnsSubdomainProblem } from '../../../object/names.js';
import { hasColonsInHttpHost, isBareMac } from '../../../object/network-formats.js';
import { firstVersionWith, type Release } from '../../../release/release.js';
import type { Structural } from '../../../schema/custom/structural.js';

/** By name without dashes, as the server compares them. */
const NAME_FORMATS = new Map<string, Format>([
  [
    'k8sshortname',
    {
      description: 'a name of at most 63 lower-case letters, digits and inner "-"',
      accepts: (text) => text !== '' && !dnsLabelProblem(text),
    },
  ],
  [
    'k8slongname',
    {
      description: 'a name of at most 253 lower-case letters, digits, and inner "-" and "."',
      accepts: (text) => text !== '' && !dnsSubdomainProblem(text),
    },
  ],
]);

interface Range {
  description: string;
  holds(value: number | bigint): boolean;
}

const INT64: Range = { description: 'a whole number of 64 bits', holds: isInt64 };
const INT32: Range = {
  description: 'an int32, a whole number from -2147483648 to 2147483647',
  holds: (value) => isInt64(value) && value >= -(2 ** 31) && value < 2 ** 31,
};
const FLOAT: Range = {
  description: 'a float, a number from about -3.4e38 to 3.4e38',
  holds: (value) => Number.isFinite(Math.fround(Number(value))),
};

const NUMBER_FORMATS = new Map([
  ['integer', ['int32', 'int64']],
  ['number', ['float', 'double']],
]);

/** Undefined if the server ignores it. */
export function stringFormatOf(name: string, release: Release, isDefault = false): Format | undefined {
  if (name === '') return undefined;
  const format = formatNamed(name);
  if (format && name === 'mac' && release.has('allowsBareMacAddresses'))
    return { ...format, accepts: (text) => format.accepts(text) || isBareMac(text) };
  if (format && name === 'uri' && release.has('refusesColonsInHttpHosts'))
    return { ...format, accepts: (text) => format.accepts(text) && !hasColonsInHttpHost(text) };
  const hasNameFormats = release.has(isDefault ? 'validatesNameFormatsInDefaults' : 'validatesNameFormats');
  return format ?? (hasNameFormats ? NAME_FORMATS.get(name.replaceAll('-', '')) : undefined);
}

/** Whether the format means anything to the server for a value of this type. */
export function isKnownFormat(type: string, format: string, release: Release): boolean {
  if (type === '' || type === 'string') return stringFormatOf(format, release) !== undefined;
  return NUMBER_FORMATS.get(type)?.includes(format) === true;
}

/** The schema's own bounds must be in the range too, though the server only notices when it meets a value. */
export function checkRange(value: number | bigint, schema: Structural, path: FieldPath): Finding[] {
  const range = rangeOf(schema);
  if (!range) return [];
  if (!range.holds(value)) return [invalid(path, `the value is ${value}, but must be ${range.description}`)];
  return (['minimum', 'maximum', 'multipleOf'] as const).flatMap((keyword) => {
    const bound = schema[keyword];
    if (bound === undefined || range.holds(bound)) return [];
    const fault = `its ${keyword} in the CRD, ${bound}, is not ${range.description}`;
    const since = firstVersionWith('validatesNumberRanges');
    return [invalid(path, `from Kubernetes ${since} this field can have no value, because ${fault}; correct the CRD`)];
  });
}

function rangeOf({ type, format, intOrString }: Structural): Range | undefined {
  if (intOrString) return undefined;
  if (type === 'integer') return format === 'int32' ? INT32 : INT64;
  return type === 'number' && format === 'float' ? FLOAT : undefined;
}
