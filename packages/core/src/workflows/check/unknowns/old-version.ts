// An update changes an unknown value only if no values of its placeholders would leave it as it was.
import { mayBeEqual } from '../../../manifest/open-text.js';
import { isObject, type Json, type JsonObject, setOwn, stringAt, valueAt } from '../../../object/json.js';
import { isWhollyUnknown, type Splitter } from './gaps.js';

/** The old version, with the new one's value wherever the two may be equal. */
export function alignedWith(written: Json | undefined, old: Json | undefined, split: Splitter): Json | undefined {
  if (Array.isArray(written) && Array.isArray(old)) {
    const counterpart = (item: Json, index: number): Json | undefined => {
      const name = stringAt(item, 'name');
      return (name ? written.find((other) => stringAt(other, 'name') === name) : undefined) ?? written[index];
    };
    return old.map((item, index) => alignedWith(counterpart(item, index), item, split) ?? item);
  }
  if (isObject(written) && isObject(old)) {
    const copy: JsonObject = {};
    const added = Object.keys(written).filter((key) => !Object.hasOwn(old, key));
    for (const key of Object.keys(old)) {
      const name = (!Object.hasOwn(written, key) && added.find((other) => mayAgree(other, key, split))) || key;
      const member = alignedWith(valueAt(written, name), old[key], split);
      if (member !== undefined) setOwn(copy, name, member);
    }
    for (const key of added) if (mayAgree(written[key], undefined, split)) setOwn(copy, key, written[key]);
    return copy;
  }
  return mayAgree(written, old, split) ? written : old;
}

function mayAgree(one: Json | undefined, other: Json | undefined, split: Splitter): boolean {
  const [first = [], second = []] = [one, other].map((value) =>
    typeof value === 'string' ? split(value) : [`${value}`],
  );
  if (first.length === 1 && second.length === 1) return false;
  return first.length === 1 || second.length === 1
    ? isWhollyUnknown(first) || isWhollyUnknown(second) || mayBeEqual(first, second)
    : mayBeEqual(first, second);
}
