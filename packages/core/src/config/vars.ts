import { isAbsent } from '../object/json.js';
import { show, typeName } from '../object/show.js';
import { UserError } from '../object/user-error.js';
import type { ConfigText } from './config-text.js';
import type { WrittenConfig } from './shape.js';

type Variable = [name: string, value: string];

/** @throws UserError */
export function parseVariable(text: string): Variable {
  const at = text.indexOf('=');
  if (at < 0) throw new UserError('expected NAME=VALUE, but found no "="');
  return soundVariable(text.slice(0, at), text.slice(at + 1));
}

export function readVars(text: ConfigText, { vars }: WrittenConfig): Map<string, string> {
  const variables = Object.entries(vars ?? {}).flatMap(([name, value]) => {
    const field = ['vars', { key: name }];
    const variable = text.attempt(field, () => {
      if (isAbsent(value) || typeof value === 'object')
        throw new UserError(`expected a string, but found ${typeName(value)}; put the value in quotes`);
      // Unquoted, 2.10 is the number 2.1.
      return soundVariable(name, typeof value === 'string' ? value : (text.spellingOf(field) ?? show(value)));
    });
    return variable ? [variable] : [];
  });
  return new Map(variables);
}

function soundVariable(name: string, value: string): Variable {
  if (!/^[A-Za-z_]\w*$/.test(name))
    throw new UserError(`${show(name)} cannot name a variable: use letters, digits and "_", and no digit first`);
  const line = value.replace(/\r?\n$/, '');
  // It would add fields or whole objects. Flux drops line breaks, which spoils the value in silence.
  if (/[\n\r\u0085\u2028\u2029]/.test(line)) throw new UserError(`the value of ${name} has more than one line`);
  return [name, line];
}
