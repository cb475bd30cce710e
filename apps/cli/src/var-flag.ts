import { Option } from 'commander';

export interface VarFlag {
  var?: ReadonlyMap<string, string>;
}

export function varOption(): Option {
  return new Option('--var <name=value>', 'what replaces that placeholder (repeatable)').argParser(
    (text: string, earlier: ReadonlyMap<string, string> = new Map()) => {
      const [name = '', ...value] = text.split('=');
      return new Map([...earlier, [name, value.join('=')]]);
    },
  );
}
