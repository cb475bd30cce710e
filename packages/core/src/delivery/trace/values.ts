// A chart's values, merged as Helm merges them, with the place of each one that wins.
import { Written } from '../../manifest/written.js';
import { isObject } from '../../object/json.js';
import type { ValueSetting } from '../builds.js';
import { NOTHING, textOf } from './editing.js';
import { merged } from './strategic-merge.js';

/** In a path of values, it stands for each member of a map or list. */
export const ANY = '*';

const SETTING_STEP = /\[(\d+)\]|((?:\\.|[^.[])+)/g;
/** Helm's own limit. */
const MAX_INDEX = 65_536;

/** The later ones win. Maps are merged, lists replaced, and a null deletes. */
export function layered(layers: readonly Written[]): Written {
  return layers
    .filter(({ value }) => isObject(value))
    .reduce((all, layer) => (all === NOTHING ? layer : merged(all, layer, () => undefined)), NOTHING);
}

export function withSetting(values: Written, { name, value }: ValueSetting): Written {
  const steps = Array.from(name.matchAll(SETTING_STEP), ([, index, key = '']) =>
    index === undefined ? unescaped(key) : Math.min(Number(index), MAX_INDEX),
  );
  const set = (old: Written, [step, ...rest]: (string | number)[]): Written => {
    if (step === undefined) return value.as(unescaped(textOf(value.value)));
    const member = set(old.at(step), rest);
    if (typeof step === 'string') return (isObject(old.value) ? old : value.as({})).with({ [step]: member });
    const items = old.items();
    const length = Math.max(items.length, step + 1);
    return Written.list(
      Array.from({ length }, (_, index) => (index === step ? member : (items[index] ?? NOTHING))),
      Array.isArray(old.value) ? old : value,
    );
  };
  return set(values, steps);
}

function unescaped(text: string): string {
  return text.replace(/\\(.)/g, '$1');
}

export function valuesAt(values: Written, path: readonly string[]): Written[] {
  return path
    .reduce((all, step) => all.flatMap((one) => (step === ANY ? membersOf(one) : one.at(step))), [values])
    .filter(({ value }) => value !== undefined);
}

function membersOf(parent: Written): Written[] {
  return [...parent.items(), ...parent.entries().map(([, member]) => member)];
}

export interface Value {
  written: Written;
  /** Undefined for an item of a list. */
  key: string | undefined;
  parent: Value | undefined;
}

export function allValuesIn(written: Written, key?: string, parent?: Value): Value[] {
  const self = { written, key, parent };
  return [
    self,
    ...written.items().flatMap((item) => allValuesIn(item, undefined, self)),
    ...written.entries().flatMap(([name, member]) => allValuesIn(member, name, self)),
  ];
}
