import { show } from '../wording/show.js';
import type { ConfigText } from './config-text.js';
import type { WrittenConfig } from './shape.js';

export function readVars(text: ConfigText, { vars }: WrittenConfig): Map<string, string> {
  return new Map(
    Object.entries(vars ?? {}).map(([name, value]) => [
      name,
      typeof value === 'string' ? value : (text.spellingOf(['vars', { key: name }]) ?? show(value)),
    ]),
  );
}
