import type { Holder } from '../../engine/ledger.js';
import type { Document } from '../../manifest/document.js';
import type { ManifestFile } from '../../manifest/file.js';
import { duplicateObject } from '../../manifest/input-rules.js';
import { duplicate, type RuleFinding, under } from '../../object/finding.js';
import { CRD_KIND, describeObject } from '../../object/identity.js';
import { getOrCreate } from '../../object/maps.js';
import { sharedObject } from '../../rules/gitops.js';
import type { LoadedFile } from '../load/loaded-file.js';

const CRDS_FOLDER = /(?<!(?:^|\/)templates\/.*)(?<![^/])crds\//;
/** With these, Flux leaves the object or its other fields to whatever else manages them. */
const MEANT_TO_BE_SHARED = /kustomize\.toolkit\.fluxcd\.io\/ssa["']?: *["']?(?:merge|ifnotpresent|ignore)\b/i;

/**
 * Finds an object that one folder defines twice, or that one cluster gets twice. Across folders that is usual:
 * environments repeat objects.
 */
export class Repeats {
  readonly #firstByFolder = new Map<string, Map<string, Document>>();
  /** By set and object. */
  readonly #deliverers = new Map<string, string>();

  see(holder: Holder, document: Document, { file, location: { set, folder } }: LoadedFile): RuleFinding | undefined {
    // It may come out under another name, or not at all.
    if (file.via && file.unknowns?.mayBeRewritten) return undefined;
    const last = file.via?.at(-1);
    const deliverer = last && describeObject(last);
    // A set may be a single file, and is then another cluster than its neighbours.
    const scope = set === undefined ? folder : `${set}\n${deliverer ?? folder}`;
    const firsts = getOrCreate(this.#firstByFolder, scope, () => new Map());
    const first = firsts.get(holder.key);
    if (!first) {
      firsts.set(holder.key, document);
      return deliverer && !mayBeShared(holder, document, file) ? this.#seeDelivered(holder, deliverer, set) : undefined;
    }
    const elsewhere = `${first.source.isRendered ? 'in' : 'at'} ${first.place}`;
    const place = first === document ? 'earlier in this list' : elsewhere;
    const finding = duplicate(['metadata', 'name'], `this object is already defined ${place}`);
    return under(duplicateObject, { ...finding, offences: [holder.key] });
  }

  #seeDelivered({ key }: Holder, deliverer: string, set: string | undefined): RuleFinding | undefined {
    const first = getOrCreate(this.#deliverers, `${set}\n${key}`, () => deliverer);
    if (first === deliverer) return undefined;
    const finding = duplicate(['metadata', 'name'], `both ${first} and ${deliverer} deliver this object`);
    return under(sharedObject, { ...finding, offences: [key] });
  }
}

/** Helm passes over a CRD of its `crds` folder that is there already. Two placeholders may get other values. */
function mayBeShared({ key, id }: Holder, { text }: Document, { installer, path }: ManifestFile): boolean {
  const isOptionalCrd = installer === 'Helm' && id.kind === CRD_KIND && CRDS_FOLDER.test(path);
  return isOptionalCrd || key.includes('${') || (installer === 'Flux' && MEANT_TO_BE_SHARED.test(text));
}
