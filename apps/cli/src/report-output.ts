import { type CheckResult, formatJson, formatText } from '@keelguard/core';
import { Option } from 'commander';
import { type Io, wantsColour } from './io.js';

const FORMATS = { text: formatText, json: formatJson };

export interface OutputFlag {
  output: keyof typeof FORMATS;
}

export function outputOption(): Option {
  return new Option('-o, --output <format>', 'the format of the report').choices(Object.keys(FORMATS)).default('text');
}

export function writeReport(result: CheckResult, { output }: OutputFlag, io: Io): void {
  io.stdout.write(FORMATS[output](result, { colour: wantsColour(io) }));
}
