// What can still be checked of a kustomization that does not build as it stands.
import { type Declared, declaredIn } from '../../delivery/declared.js';
import type { ManifestFile } from '../../manifest/file.js';
import type { Unknowns } from '../../manifest/unknowns.js';
import { stringAt } from '../../object/json.js';
import { distinctBy } from '../../object/maps.js';
import { stringifyJson } from '../../object/stringify.js';
import type { Blame } from './blame.js';
import type { Draft } from './draft.js';
import { namespaceOf } from './inflation.js';
import type { Slot } from './kustomizations.js';
import { fieldsIn, textOf } from './mentions.js';
import { mayHit, patchesOf, type Target } from './patches.js';

/** The fields whose entries change no other object. */
const ADDING = /^(?:resources|bases|generators|validators|helmChart\w+|(?:configMap|secret)Generator)$/i;
const CHANGING_PLUGIN = /^(?:Patch|Replacement)/;
/** It needs a prefix or a suffix to be a name. */
const NAME_PART = /^[-.]|[-.]$/;
const SCALED_KINDS = ['Deployment', 'ReplicaSet', 'ReplicationController', 'StatefulSet'];
/** Kustomize's `vars` may fill it in. */
const VARIABLE = /\$\([\w.-]+\)/;
const UNFINISHED: Unknowns = { mayBeCompleted: 'a part of the kustomization that could not be run may set it' };
const UNSEEN: Unknowns = { ...UNFINISHED, mayBeRewritten: true };

export class Remains {
  /** What may be missing, since something was taken out. */
  #lacks: 'secrets' | 'anything' | undefined;
  /** What the patches that were taken out would have changed. */
  readonly #leftOut: Target[] = [];
  /** What a patch that found no object may be meant for. */
  readonly #doubted: Target[] = [];
  #ofAll: Unknowns | undefined;
  #isLoose = false;

  constructor(private readonly draft: Draft) {}

  /** With `isUnseen`, the entry is sound for all that is known, so it may do anything. */
  takeOut(slot: Slot, { isUnseen = false, lacksObject = false, givesOnlySecrets = false } = {}): void {
    const [field, index] = slot.at;
    const patch = this.draft.patchesOf(slot.owner).find(({ at }) => at[0] === field && at[1] === index);
    const targets = patch?.targets ?? [];
    this.draft.replace(slot);
    this.#lacks = givesOnlySecrets ? (this.#lacks ?? 'secrets') : 'anything';
    this.#leftOut.push(...targets);
    if (lacksObject && !patch?.isReplacement) this.#doubted.push(...targets.map(({ kind }) => ({ kind, name: '' })));
    if (targets.length === 0 && !ADDING.test(String(field)))
      this.#ofAll = isUnseen ? UNSEEN : (this.#ofAll ?? UNFINISHED);
  }

  /** @param unknowns hold for some of the objects, which cannot be told from the others */
  noteLack(unknowns?: Unknowns): void {
    this.#lacks = 'anything';
    this.#ofAll = unknowns ?? this.#ofAll;
  }

  /** Whether a failure may only follow from what was taken out. */
  mayCause(found: Blame | undefined): boolean {
    if (!this.#lacks || (this.#lacks === 'secrets' && (found?.lackedKind ?? 'Secret') !== 'Secret')) return false;
    const isChangedLess = this.#ofAll !== undefined || this.#leftOut.length > 0;
    return !found || found.lacksObject === true || (found.isOfPatch === true && isChangedLess);
  }

  /** Gives a `target` to each patch that has none, so that its object may be in what was taken out. False the second time. */
  loosenPatches(): boolean {
    if (this.#isLoose) return false;
    this.#isLoose = true;
    const { draft } = this;
    for (const owner of draft.kustomizations) {
      for (const { at, objects } of draft.patchesOf(owner)) {
        if (objects.length === 0 || !objects.every((object) => stringAt(object, 'metadata', 'name'))) continue;
        if (this.#lacks === 'secrets' && !objects.some((object) => stringAt(object, 'kind') === 'Secret')) continue;
        const aimed = objects.map((object) => {
          const [name, namespace] = ['name', 'namespace'].map((key) => stringAt(object, 'metadata', key));
          const target = { kind: stringAt(object, 'kind'), name: name?.replace(/\W/g, '\\$&'), namespace };
          return { patch: stringifyJson(object), target };
        });
        const isInPatches = /^patches$/i.test(String(at[0]));
        draft.replace({ owner, at }, isInPatches ? aimed : []);
        if (!isInPatches) for (const patch of aimed) draft.add(owner, 'patches', patch);
      }
    }
    return true;
  }

  /** The resources as they are written, for when nothing builds, but for those that Kustomize would have changed. */
  rawManifests(): ManifestFile[] {
    const { draft } = this;
    const { tree, dependencies } = draft;
    const changing = dependencies.plugins
      .map(({ config }) => config)
      .filter((one) => CHANGING_PLUGIN.test(textOf(one, 'kind')));
    const patches = [
      ...draft.kustomizations.flatMap((owner) => draft.patchesOf(owner, { withReplaced: true })),
      ...changing.flatMap((config) => patchesOf('replacements' in config ? config : { patches: [config] })),
    ];
    this.noteLack();
    const scaled = draft.kustomizations.flatMap(({ content }) => fieldsIn(content, 'replicas'));
    this.#leftOut.push(
      ...patches.flatMap(({ targets }) => targets),
      ...scaled.flatMap(({ value }) => SCALED_KINDS.map((kind) => ({ kind, name: textOf(value, 'name') }))),
    );
    this.#ofAll = patches.some(({ targets }) => targets.length === 0) ? UNSEEN : (this.#ofAll ?? UNFINISHED);
    const configs = new Set(dependencies.plugins.map(({ file }) => file));
    const resources = draft.uses.filter(
      (use) => use.role === 'resource' && use.kind === 'file' && !draft.hides(use) && !configs.has(use.real),
    );
    return distinctBy(resources, ({ real }) => real).flatMap(({ owner, real }) => {
      const file = tree.read(draft.pathOf(real));
      const namespace = namespaceOf(owner, draft, { outermost: true }) || undefined;
      const isRenamed = ({ id }: Declared): boolean =>
        NAME_PART.test(id.name) || (namespace !== undefined && id.namespace !== '' && id.namespace !== namespace);
      return VARIABLE.test(file.source.text) || declaredIn(file).some(isRenamed) ? [] : { ...file, namespace };
    });
  }

  /** Those of the files that are worth checking, with what is not known of them. */
  among(files: ManifestFile[]): ManifestFile[] {
    if (!this.#lacks) return files;
    return files.flatMap((file) => {
      if (isHit(file, this.#leftOut)) return [];
      const lacksVariable = this.#lacks === 'anything' && VARIABLE.test(file.source.text);
      return {
        ...file,
        isPartial: true,
        lacksOnlySecrets: this.#lacks === 'secrets',
        unknowns: lacksVariable ? UNSEEN : (this.#ofAll ?? (isHit(file, this.#doubted) ? UNFINISHED : undefined)),
      };
    });
  }
}

function isHit(file: ManifestFile, targets: readonly Target[]): boolean {
  return targets.length > 0 && declaredIn(file).some(({ object }) => targets.some((target) => mayHit(target, object)));
}
