import { durationBetween } from '@keelguard/core/object/duration';
import { show } from '@keelguard/core/object/show';
import { parsedAs, UserError } from '@keelguard/core/object/user-error';
import { Option } from 'commander';

/** An option whose value is in milliseconds. */
export function durationOption(
  flag: string,
  description: string,
  { byDefault, from, to }: { byDefault: string; from: string; to: string },
): Option {
  const parse = durationBetween(from, to);
  return new Option(`${flag} <duration>`, description)
    .argParser(parsedAs(flag, parse))
    .default(parse(byDefault), byDefault);
}

/** An option whose value is in bytes. */
export function sizeOption(flag: string, description: string, { byDefault }: { byDefault: string }): Option {
  return new Option(`${flag} <size>`, description)
    .argParser(parsedAs(flag, parseSize))
    .default(parseSize(byDefault), byDefault);
}

function parseSize(text: string): number {
  const [, count, unit] = /^([1-9]\d{0,5})([MG])i$/.exec(text) ?? [];
  if (!count) throw new UserError(`${show(text)} is not a size such as 100Mi or 1Gi`);
  return Number(count) * 2 ** (unit === 'M' ? 20 : 30);
}
