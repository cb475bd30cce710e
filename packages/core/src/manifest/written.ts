// A value together with the place where a person wrote it, so that a finding in rendered text can name a real line.
import { type FieldPath, type PathSegment, stepOf, valueIn } from '../object/field-path.js';
import type { KubeObject } from '../object/identity.js';
import { isObject, type Json, type JsonObject, setOwn } from '../object/json.js';
import type { Document } from './document.js';
import { offsetIn } from './offsets.js';

/** A place in a file on disk. */
export interface Place {
  document: Document;
  /** From the start of the document. */
  offset: number;
}

/** Undefined where the place is not certain. For a field that is absent, it gives the nearest parent. */
export type PlaceFinder = (field: FieldPath) => Place | undefined;

/** Ends a field when its name is at fault. A template may write the name, and take the value from elsewhere. */
export const ITS_KEY: PathSegment = { key: '\0' };

export function isOfKey(field: FieldPath): boolean {
  return field[0] === ITS_KEY;
}

/** Where a rendered object comes from. */
export interface Trace {
  /** The real paths of the files that have a say in it. */
  inputs: readonly string[];
  placeOf: PlaceFinder;
  /** For an object of a chart, whether what its installer gave has this text anywhere, in a key or a value. */
  wasGiven?(text: string): boolean;
}

/** Takes an object of a rendered file. It may be called when the render's scratch folder is gone. */
export type Tracer = (object: KubeObject) => Trace | undefined;

export class Written {
  constructor(
    readonly value: Json | undefined,
    readonly placeOf: PlaceFinder = () => undefined,
  ) {}

  /** @param path leads from the top of the document to the value */
  static in(document: Document, value: Json | undefined, path: FieldPath = []): Written {
    return new Written(value, (field) => {
      const offset = document.source.isRendered ? undefined : offsetIn(document, [...path, ...field]);
      return offset === undefined ? undefined : { document, offset };
    });
  }

  /** @param whole has the place of the list itself */
  static list(items: readonly Written[], whole?: Written): Written {
    return new Written(
      items.map(({ value }) => value ?? null),
      ([index, ...rest]) => {
        const item = typeof index === 'number' ? items[index] : undefined;
        return item ? item.placeOf(rest) : whole?.placeOf([]);
      },
    );
  }

  at(...path: PathSegment[]): Written {
    return new Written(valueIn(path, this.value ?? null), (field) => this.placeOf([...path, ...field]));
  }

  /** Empty unless it is a list. */
  items(): Written[] {
    return Array.isArray(this.value) ? this.value.map((_, index) => this.at(index)) : [];
  }

  /** Empty unless it is a map. Unlike `at`, it keeps a null. */
  entries(): [string, Written][] {
    return Object.entries(isObject(this.value) ? this.value : {}).map(([key, value]) => [
      key,
      new Written(value, (field) => this.placeOf([key, ...field])),
    ]);
  }

  /** Another value, all of which stems from this place. */
  as(value: Json | undefined): Written {
    return new Written(value, () => this.placeOf([]));
  }

  /** This map with other members. One with no value is taken out. */
  with(members: Readonly<Record<string, Written>>): Written {
    const value: JsonObject = isObject(this.value) ? { ...this.value } : {};
    for (const [key, member] of Object.entries(members)) {
      if (member.value === undefined) delete value[key];
      else setOwn(value, key, member.value);
    }
    return new Written(value, (field) => {
      const [first, ...rest] = field;
      if (first === undefined) return this.placeOf(field);
      const key = String(stepOf(first));
      return Object.hasOwn(members, key) ? members[key]?.placeOf(rest) : this.placeOf(field);
    });
  }
}
