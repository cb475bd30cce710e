import type { Holder } from '../../engine/ledger.js';
import type { Document } from '../../manifest/document.js';
import { duplicateObject } from '../../manifest/input-rules.js';
import { duplicate, type RuleFinding, under } from '../../object/finding.js';
import { getOrCreate } from '../../object/maps.js';
import type { LoadedFile } from '../load/loaded-file.js';

/** Finds an object that one folder defines twice. Across folders that is usual: environments repeat objects. */
export class Repeats {
  readonly #firstByFolder = new Map<string, Map<string, Document>>();

  see({ key }: Holder, document: Document, { file, location: { set, folder } }: LoadedFile): RuleFinding | undefined {
    if (file.via) return undefined;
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
