import { durationBetween, parsedAs } from '@keelguard/core/for-kube';
import { Option } from 'commander';

/** Its value is in milliseconds. */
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
