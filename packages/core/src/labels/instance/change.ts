import { applyEdits, type Edit } from '../../object/edit.js';
import { describeFinding, type Finding, invalid, typeInvalid } from '../../object/finding.js';
import type { KubeObject } from '../../object/identity.js';
import { isAbsent, isObject, type Json, type JsonObject, objectAt, valueAt } from '../../object/json.js';
import { show, typeName } from '../../object/show.js';
import { UserError } from '../../object/user-error.js';

/** Why one object cannot be marked or unmarked. */
export class InstanceError extends UserError {
  constructor(readonly finding: Finding) {
    super(describeFinding(finding));
  }
}

/** An object on its way to being marked or unmarked. The original is never changed. */
export class Change {
  /** Only those that change something, in order. */
  readonly edits: Edit[] = [];
  /** One for each different value that was overwritten or dropped. */
  readonly warnings: Finding[] = [];

  constructor(public object: KubeObject) {}

  /** @throws InstanceError */
  put(path: readonly string[], key: string, value: string): void {
    const old = valueAt(this.stringMapAt(path), key);
    if (old === value) return;
    if (old) this.warn(path, key, `${show(value)} overwrites ${show(old)}`);
    this.edit({ path: [...path, key], value });
  }

  /**
   * Also drops the map, and then its `metadata`, if that leaves them empty.
   * @throws InstanceError
   */
  drop(path: readonly string[], key: string): void {
    if (!Object.hasOwn(objectAt(this.object, ...path), key)) return;
    this.stringMapAt(path);
    let dropped = [...path, key];
    while (dropped.length >= path.length && Object.keys(objectAt(this.object, ...dropped.slice(0, -1))).length === 1)
      dropped = dropped.slice(0, -1);
    this.edit({ path: dropped });
  }

  edit(edit: Edit): void {
    this.edits.push(edit);
    this.object = applyEdits(this.object, [edit]);
  }

  warn(path: readonly string[], key: string, message: string): void {
    this.warnings.push(invalid([...path, { key }], message));
  }

  /**
   * Empty if it, or a parent, is absent or null.
   * @throws InstanceError
   */
  mapAt(path: readonly string[]): JsonObject {
    let map: JsonObject = this.object;
    for (const [index, key] of path.entries()) {
      const inner: Json = valueAt(map, key) ?? {};
      if (!isObject(inner))
        throw new InstanceError(typeInvalid(path.slice(0, index + 1), `expected a map, but found ${typeName(inner)}`));
      map = inner;
    }
    return map;
  }

  /** @throws InstanceError */
  stringMapAt(path: readonly string[]): JsonObject {
    const map = this.mapAt(path);
    for (const [key, value] of Object.entries(map)) {
      if (typeof value !== 'string' && !isAbsent(value))
        throw new InstanceError(typeInvalid([...path, { key }], `expected a string, but found ${typeName(value)}`));
    }
    return map;
  }
}
