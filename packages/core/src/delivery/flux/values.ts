// The values of a HelmRelease, from its valuesFrom and its own.
import { embeddedIn } from '../../manifest/embedded.js';
import type { InputFinding } from '../../manifest/read.js';
import type { Unknowns } from '../../manifest/unknowns.js';
import { Written } from '../../manifest/written.js';
import { isObject, stringAt, valueAt } from '../../object/json.js';
import { show } from '../../object/show.js';
import { stringifyJson } from '../../object/stringify.js';
import { didYouMean } from '../../object/suggest.js';
import { badValues } from '../../rules/gitops.js';
import type { ValueSetting } from '../builds.js';
import type { Declared } from '../declared.js';
import { Masking } from '../masking.js';
import { mergedValues } from '../merge-values.js';
import type { Lookups } from '../tool.js';
import { remark } from './obstacle.js';
import { type Store, type StoreReference, storeOf, storeReferencesAt } from './stores.js';
import { isUnknown, unknownIn } from './unknown-text.js';

interface Setting extends ValueSetting {
  /** How many of the layers come before it. */
  after: number;
}

export function valuesFromOf(release: Declared): StoreReference[] {
  return storeReferencesAt(release, 'spec', 'valuesFrom');
}

export class ReleaseValues {
  readonly uses: Declared[] = [];
  readonly findings: InputFinding[] = [];
  readonly #layers: Written[] = [];
  readonly #settings: Setting[] = [];
  readonly #own: Written;
  readonly #masking = new Masking();
  #lack: string | undefined;

  constructor(
    private readonly release: Declared,
    lookups: Lookups,
  ) {
    for (const reference of valuesFromOf(release)) this.#add(reference, storeOf(reference, lookups));
    const own = release.written.at('spec', 'values');
    if (typeof own.value === 'string' && isUnknown(release, own.value)) this.#lack = 'a variable';
    this.#own = this.#layerOf(own, release, false);
  }

  /** The later ones win. */
  get layers(): Written[] {
    return [...this.#layers, this.#own];
  }

  get settings(): ValueSetting[] {
    return this.#settings.filter((setting, index) => this.#wins(setting, index === 0));
  }

  get unknowns(): Unknowns {
    const names = this.#masking.placeholders;
    return {
      isPlaceholder: names.size > 0 ? (name): boolean => names.has(name) : undefined,
      mayBeCompleted: this.#lack && `the values from ${this.#lack} are not at hand, and may set it`,
    };
  }

  #add(reference: StoreReference, { declared, entries, isOpen }: Store): void {
    const { written, kind, name, field, isOptional } = reference;
    const key = stringAt(written.value, 'valuesKey') || 'values.yaml';
    const entry = entries.get(key);
    const store = `${kind} ${name}`;
    if (declared) this.uses.push(declared);
    if (!entry && !isOpen && !isUnknown(this.release, key)) {
      if (isOptional) return;
      const message = `${store} has no key ${show(key)}${didYouMean(key, entries.keys())}`;
      this.findings.push({ ...remark(badValues, [...field, 'valuesKey'], message), isUncertain: !declared });
    }
    const text = entry?.value;
    const isSecret = kind === 'Secret';
    if (stringAt(written.value, 'targetPath')) {
      this.#set(written, declared && !isSecret && typeof text === 'string' ? entry : undefined, declared);
      return;
    }
    const values = entry && embeddedIn(entry);
    if (values?.value === null) return;
    if (declared && values && isObject(values.value)) {
      this.#layers.push(this.#layerOf(values, declared, isSecret));
      return;
    }
    this.#lack ??= store;
    if (!declared || typeof text !== 'string' || isUnknown(declared, text)) return;
    const message = `the key ${show(key)} of ${store} is no map in YAML; for one value, give a targetPath`;
    this.findings.push({ ...remark(badValues, field, message), place: entry?.placeOf([]) });
  }

  /** @param entry is undefined if it is secret, or not at hand */
  #set(reference: Written, entry: Written | undefined, holder: Declared | undefined): void {
    const name = stringAt(reference.value, 'targetPath');
    let text = entry ? `${entry.value}` : this.#masking.hidden();
    for (const unknown of holder ? unknownIn(holder, text) : []) this.#masking.placeholders.add(unknown);
    const isLiteral = valueAt(reference.value, 'literal') === true;
    const isQuoted = /^(["']).*(?<=\1)$/s.test(text);
    if (isLiteral) text = text.replace(/[\\,[\]{}]/g, '\\$&');
    else if (isQuoted) text = text.replace(/^["']+|["']+$/g, '');
    const flag = isLiteral || isQuoted ? 'set-string' : 'set';
    this.#settings.push({ flag, name, value: new Written(text, entry?.placeOf), after: this.#layers.length });
  }

  /**
   * Flux merges spec.values in before a targetPath, and again at the end. The setting outlasts that only where it was
   * made inside a map or a list that the first merge shared with spec.values.
   */
  #wins({ name, after }: Setting, isFirst: boolean): boolean {
    if (name.includes('[')) return true;
    const keys = name.split(/(?<!\\)\./).map((key) => key.replace(/\\(.)/g, '$1'));
    const [own, layers] = [this.#own.value, this.#layers.map(({ value }) => value)];
    const earlier = mergedValues([...layers.slice(0, after), isFirst ? {} : own]);
    const isShared = (_: string, length: number): boolean =>
      length > 0 &&
      isObject(valueAt(own, ...keys.slice(0, length))) &&
      !isObject(valueAt(earlier, ...keys.slice(0, length)));
    return keys.some(isShared) || [...layers.slice(after), own].every((layer) => valueAt(layer, ...keys) === undefined);
  }

  #layerOf({ value, placeOf }: Written, holder: Declared, isSecret: boolean): Written {
    if (!isObject(value)) return new Written({});
    const layer = this.#masking.of(value, isSecret);
    if (this.#masking.hasDropped) this.#lack ??= 'SOPS';
    for (const name of unknownIn(holder, stringifyJson(layer))) this.#masking.placeholders.add(name);
    return new Written(layer, placeOf);
  }
}
