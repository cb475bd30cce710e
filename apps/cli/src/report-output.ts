import { createHash } from 'node:crypto';
import { fileLocator } from '@keelguard/core/host/file-locator';
import type { Severity } from '@keelguard/core/object/rule';
import { formatGithub } from '@keelguard/core/report/github';
import { formatJson } from '@keelguard/core/report/json';
import { formatJunit } from '@keelguard/core/report/junit';
import type { CheckResult } from '@keelguard/core/report/result';
import { formatSarif } from '@keelguard/core/report/sarif';
import { formatText } from '@keelguard/core/report/text';
import { Option } from 'commander';
import manifest from '../../../package.json' with { type: 'json' };
import { type Io, painterFor } from './io.js';

interface VerdictFlags {
  failOn: Severity;
}

const FORMATS = {
  text: (result, _, io) => formatText(result, painterFor(io)),
  json: formatJson,
  sarif: (result, _, io) => formatSarif(result, { locate: fileLocator(io), version: manifest.version, hash }),
  junit: (result, { failOn }, io) => formatJunit(result, { locate: fileLocator(io), failOn }),
  github: (result, _, io) => formatGithub(result, { locate: fileLocator(io) }),
} satisfies Record<string, (result: CheckResult, flags: VerdictFlags, io: Io) => string>;

export interface OutputFlag {
  output: keyof typeof FORMATS;
}

export function outputOption(): Option {
  return new Option('-o, --output <format>', 'the format of the report').choices(Object.keys(FORMATS)).default('text');
}

export function writeReport(result: CheckResult, flags: OutputFlag & VerdictFlags, io: Io): void {
  io.stdout.write(FORMATS[flags.output](result, flags, io));
}

function hash(text: string): string {
  return createHash('sha256').update(text).digest('hex').slice(0, 32);
}
