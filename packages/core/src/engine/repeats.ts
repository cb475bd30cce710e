import type { Document } from '../manifest/document.js';
import { getOrCreate } from '../maps.js';
import { duplicate, type RuleFinding, under } from '../object/finding.js';
import { duplicateObject } from '../rules/input.js';
import type { Whereabouts } from './crd-shelf.js';
import type { Holder } from './ledger.js';

/** Finds an object that one folder defines twice. Across folders that is usual: environments repeat objects. */
export class Repeats {
  readonly #firstByFolder = new Map<string, Map<string, Document>>();

  see({ key }: Holder, document: Document, { set, folder }: Whereabouts): RuleFinding | undefined {
    // A set may be a single file, and is then another cluster than its neighbours.
    const scope = set === undefined ? folder : `${set}\n${folder}`;
    const firsts = getOrCreate(this.#firstByFolder, scope, () => new Map());
    const first = firsts.get(key);
    if (!first) {
      firsts.set(key, document);
      return undefined;
    }
    const elsewhere = `${first.source.isRendered ? 'in' : 'at'} ${first.place}`;
    const place = first === document ? 'earlier in this list' : elsewhere;
    const finding = duplicate(['metadata', 'name'], `this object is already defined ${place}`);
    return under(duplicateObject, { ...finding, offences: [key] });
  }
}
