// A JSON patch, with the place of each value that it writes.
import { isOfKey, Written } from '../../manifest/written.js';
import { canonicalJson, isObject } from '../../object/json.js';
import { textOf } from './editing.js';

type Change = (parent: Written, key: string) => Written;

/** @param isApplied says that the object has had the patch, so no item of a list is to be added or removed again */
export function patched(object: Written, operations: Written, isApplied: boolean): Written {
  return operations.items().reduce((whole, operation) => {
    const op = textOf(operation.at('op').value);
    const path = operation.at('path');
    const put = (into: Written, value: Written): Written =>
      changedAt(into, tokensOf(path), (parent, key) => {
        // The name of the field is written in the path.
        const placed = new Written(value.value, (field) => (isOfKey(field) ? path.placeOf([]) : value.placeOf(field)));
        return withMember(parent, key, placed, op === 'replace' ? 'replace' : isApplied ? 'find' : 'insert');
      });
    const remove = (pointer: Written): Written =>
      isApplied ? whole : changedAt(whole, tokensOf(pointer), (parent, key) => without(parent, key, pointer));
    if (op === 'add' || op === 'replace') return put(whole, operation.at('value'));
    if (op === 'remove') return remove(path);
    if (op !== 'copy' && op !== 'move') return whole;
    const value = tokensOf(operation.at('from')).reduce(childOf, whole);
    return value.value === undefined ? whole : put(op === 'move' ? remove(operation.at('from')) : whole, value);
  }, object);
}

function tokensOf({ value }: Written): string[] {
  const [, ...tokens] = textOf(value).split('/');
  return tokens.map((token) => token.replaceAll('~1', '/').replaceAll('~0', '~'));
}

/** Kustomize's library counts a negative index from the end. */
function indexIn({ length }: readonly unknown[], token: string): number {
  if (token === '-') return length;
  return Number(token) < 0 ? length + Number(token) : Number(token);
}

function childOf(parent: Written, token: string): Written {
  return parent.at(Array.isArray(parent.value) ? indexIn(parent.value, token) : token);
}

function changedAt(whole: Written, [token, ...rest]: string[], change: Change): Written {
  if (token === undefined) return whole;
  if (rest.length === 0) return change(whole, token);
  const child = childOf(whole, token);
  return child.value === undefined ? whole : withMember(whole, token, changedAt(child, rest, change), 'replace');
}

function withMember(parent: Written, key: string, member: Written, how: 'insert' | 'replace' | 'find'): Written {
  if (isObject(parent.value)) return parent.with({ [key]: member });
  if (!Array.isArray(parent.value)) return parent;
  const index =
    how === 'find'
      ? parent.value.findLastIndex((item) => canonicalJson(item) === canonicalJson(member.value))
      : indexIn(parent.value, key);
  return index >= 0 ? Written.list(parent.items().toSpliced(index, how === 'insert' ? 0 : 1, member), parent) : parent;
}

function without(parent: Written, key: string, pointer: Written): Written {
  if (!Array.isArray(parent.value)) return withMember(parent, key, pointer.as(undefined), 'replace');
  return Written.list(parent.items().toSpliced(indexIn(parent.value, key), 1), parent);
}
