import { parseVariable } from '@keelguard/core/config/vars';
import { parsedAs } from '@keelguard/core/object/user-error';
import { Option } from 'commander';

export interface VarFlag {
  var?: ReadonlyMap<string, string>;
}

export function varOption(): Option {
  return new Option('--var <name=value>', 'what replaces that placeholder (repeatable)').argParser(
    (text: string, earlier: ReadonlyMap<string, string> = new Map()) =>
      new Map([...earlier, parsedAs('--var', parseVariable)(text)]),
  );
}
