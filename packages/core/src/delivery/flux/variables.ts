// The variables of a Kustomization's postBuild.
import { known, placeholder, type Value } from '../../manifest/envsubst/substitute.js';
import type { Variables } from '../../manifest/placeholders.js';
import type { InputFinding } from '../../manifest/read.js';
import type { Written } from '../../manifest/written.js';
import type { FieldPath } from '../../object/field-path.js';
import { objectAt, stringAt } from '../../object/json.js';
import { show } from '../../object/show.js';
import { stringifyJson } from '../../object/stringify.js';
import { badVariable } from '../../rules/gitops.js';
import type { Declared } from '../declared.js';
import type { Surroundings } from '../tool.js';
import { remark } from './obstacle.js';
import { type StoreReference, storeOf, storeReferencesAt } from './stores.js';
import { isUnknown, unknownIn } from './unknown-text.js';

const VALID_NAME = /^[_A-Za-z]\w*$/;
/** One with a default is for the Kustomization itself to fill in. */
const BARE_PLACEHOLDER = /\$\{\w+\}/g;

export function substituteFromOf(kustomization: Declared): StoreReference[] {
  return storeReferencesAt(kustomization, 'spec', 'postBuild', 'substituteFrom');
}

export class PostBuildVariables {
  readonly uses: Declared[] = [];
  /** About names that Flux refuses. */
  readonly findings: InputFinding[] = [];
  /** With no value for one that is secret, or not at hand. */
  readonly #definitions = new Map<string, Value | undefined>();
  readonly #supplied: Variables;
  /** The placeholders that the Kustomization's own patches may bring in. */
  readonly #inherited: ReadonlySet<string>;
  readonly #isAlways: boolean;
  #isOpen = false;

  constructor(kustomization: Declared, surroundings: Surroundings) {
    const { object, written } = kustomization;
    const postBuild = written.at('spec', 'postBuild');
    this.#supplied = surroundings.variables;
    const bare = stringifyJson(objectAt(object, 'spec')).match(BARE_PLACEHOLDER) ?? [];
    this.#inherited = new Set(unknownIn(kustomization, bare.join('')));
    this.#isAlways = stringAt(postBuild.value, 'substituteStrategy') === 'Always';
    for (const reference of substituteFromOf(kustomization)) {
      const { declared, entries, isOpen } = storeOf(reference, surroundings);
      if (declared) this.uses.push(declared);
      if (isOpen) this.#open();
      for (const [name, entry] of entries)
        this.#define(name, entry, reference.field, declared ?? kustomization, reference.kind === 'Secret');
    }
    for (const name of Object.keys(objectAt(postBuild.value, 'substitute')))
      this.#define(
        name,
        postBuild.at('substitute', name),
        ['spec', 'postBuild', 'substitute', { key: name }],
        kustomization,
      );
  }

  /** With no variable at all, Flux leaves the text alone, defaults and escapes included. */
  get areUsed(): 'yes' | 'perhaps' | 'no' {
    if (this.#isAlways || this.#definitions.size > 0) return 'yes';
    return this.#isOpen ? 'perhaps' : 'no';
  }

  get names(): string[] {
    return [...this.#definitions.keys()];
  }

  /** Undefined if it is certainly not set. */
  valueOf(name: string): Value | undefined {
    const [defined, supplied] = [this.#definitions.get(name), this.#supplied.get(name)];
    if (defined) return defined;
    if (supplied !== undefined) return known(supplied.replaceAll('\n', ''));
    const mayBeSet =
      this.#definitions.has(name) || this.#inherited.has(name) || (this.#isOpen && VALID_NAME.test(name));
    return mayBeSet ? placeholder(name) : undefined;
  }

  /** An object whose keys are not known may override any variable before it. */
  #open(): void {
    this.#isOpen = true;
    for (const name of this.names) this.#definitions.set(name, undefined);
  }

  #define(name: string, entry: Written, field: FieldPath, holder: Declared, isSecret = false): void {
    if (isUnknown(holder, name)) this.#open();
    else if (!VALID_NAME.test(name)) {
      const message = `Flux refuses the variable name ${show(name)}, which may have only letters, digits and "_", and no digit first`;
      this.findings.push({ ...remark(badVariable, field, message), place: entry.placeOf([]) });
    }
    const text = `${entry.value ?? ''}`.replaceAll('\n', '');
    const isHidden =
      isSecret || text.startsWith('ENC[') || (entry.value === undefined && holder.id.kind === 'ConfigMap');
    this.#definitions.set(name, isHidden ? undefined : { text, unknown: unknownIn(holder, text) });
  }
}
