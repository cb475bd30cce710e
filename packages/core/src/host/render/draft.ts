// A kustomization and all that it includes, as Kustomize is to get them: with entries taken out or added, and without what the tree hides.

import { join, resolve } from 'node:path';
import { writtenIn } from '../../delivery/declared.js';
import { childOf, parentOf, type Tree } from '../../delivery/tree.js';
import { KUSTOMIZATION_NAMES } from '../../manifest/recognize.js';
import { type Place, Written } from '../../manifest/written.js';
import type { FieldPath } from '../../object/field-path.js';
import type { Json, JsonObject } from '../../object/json.js';
import { getOrCreate } from '../../object/maps.js';
import { stringifyJson } from '../../object/stringify.js';
import { isFile, mapsAt } from '../disk.js';
import { wayFrom } from '../paths.js';
import { GraftedTree } from './grafted-tree.js';
import type { Dependencies, Kustomization, Slot, Use } from './kustomizations.js';
import { FROM_HELM, KUSTOMIZATION_FILE, marking } from './kustomize.js';
import { type Field, fieldsIn, mentionsOfKustomization } from './mentions.js';
import { type Patch, patchesOf } from './patches.js';
import { type Redirects, redirected, redirectedConfigs, redirectOf } from './redirects.js';
import { pathInTree, type Staged } from './stage.js';

/** The start of the name of each folder that is added. */
const ADDED = '.keelguard-';
const SOURCE_FIELDS = ['resources', 'bases', 'components', 'generators', 'configMapGenerator', 'secretGenerator'];

interface Edits {
  /** What stands in for an entry of a list, or a whole field, by its path. */
  replaced: Map<string, Json[]>;
  added: { field: string; item: Json }[];
}

export class Draft {
  /** With the files of the remotes. */
  readonly tree: Tree;
  readonly kustomizations: Kustomization[];
  readonly #edits = new Map<Kustomization, Edits>();
  readonly #addedFiles = new Map<string, Staged>();
  readonly #seen = new Map<string, boolean>();
  readonly #patches = new Map<Kustomization, Patch[]>();

  /** @param replacement is the content of `root`, if that is not on disk */
  constructor(
    private readonly ownTree: Tree,
    readonly root: Kustomization,
    readonly dependencies: Dependencies,
    private readonly replacement?: Written,
  ) {
    const grafts = dependencies.uses.flatMap(({ graft }) => graft?.tree ?? []);
    this.tree = grafts.length > 0 ? new GraftedTree(ownTree, grafts) : ownTree;
    const included = [...dependencies.included].filter(({ folder }) => folder !== root.folder);
    this.kustomizations = [root, ...included.filter(({ folder, name }) => this.sees(join(folder, name)))];
  }

  /** The uses that have not been taken out. */
  get uses(): Use[] {
    const owners = new Set(this.kustomizations);
    return this.dependencies.uses.filter((use) => owners.has(use.owner) && !this.isReplaced(use));
  }

  /** Whether it draws on a remote base or file. */
  get isGrafted(): boolean {
    return this.tree !== this.ownTree;
  }

  /** Whether all that gave objects has been taken out. */
  get isEmptied(): boolean {
    const { root } = this;
    const edits = this.#edits.get(root);
    const sources = fieldsIn(root.content, ...SOURCE_FIELDS);
    const isGone = ({ at }: Field): boolean => edits?.replaced.get(keyOf(at))?.length === 0;
    return edits?.added.length === 0 && sources.length > 0 && sources.every(isGone);
  }

  /** Whether Kustomize can run in the tree itself. */
  get isAsOnDisk(): boolean {
    const { replacement, dependencies, kustomizations } = this;
    if (replacement || this.#edits.size > 0 || this.isGrafted) return false;
    const isShown = (one: Kustomization): boolean =>
      kustomizations.includes(one) && this.sees(join(one.folder, one.name));
    return [this.root, ...dependencies.included].every(isShown) && !dependencies.uses.some((use) => this.hides(use));
  }

  /** Whether the tree has it. */
  sees(location: string): boolean {
    return getOrCreate(this.#seen, location, () => {
      const path = pathInTree(this.tree, location);
      return path !== undefined && this.tree.kindAt(path) !== undefined;
    });
  }

  /** Whether it is on disk, but not in the tree. */
  hides({ kind, location, real }: Use): boolean {
    return (kind === 'file' || kind === 'folder') && !(this.sees(location) && this.sees(real));
  }

  pathOf(location: string): string {
    return pathInTree(this.tree, location) ?? '';
  }

  /** That of the repository which it is in. */
  treeOf(owner: Kustomization): Tree {
    return this.dependencies.homes.get(owner)?.tree ?? this.ownTree;
  }

  /** It, and those that lead to it, from the inside out. */
  chainOf(owner: Kustomization): Kustomization[] {
    const chain = [owner];
    for (const inner of chain) {
      const above = this.dependencies.uses.find(({ kind, real }) => kind === 'folder' && real === inner.folder)?.owner;
      if (above && !chain.includes(above)) chain.push(above);
    }
    return chain;
  }

  /** Of a file that the kustomization names by a path or a URL. */
  locationOf(owner: Kustomization, target: string): string {
    const use = this.dependencies.uses.find((one) => one.graft && one.owner === owner && one.target === target);
    return use?.location ?? resolve(owner.folder, target);
  }

  /** What Kustomize gets for its target. */
  entryOf(use: Use): string {
    return (this.isGrafted && !this.hides(use) && redirectOf(use)) || use.target;
  }

  /** Why it cannot be read, with the name that the user knows its file by. */
  faultOf({ folder, name, fault = '' }: Kustomization): string {
    return this.nameOf(this.pathOf(join(folder, name))) + fault.replace(/^.*?(?=(?::\d+)*: )/, '');
  }

  writtenOf(owner: Kustomization): Written {
    if (owner === this.root && this.replacement) return this.replacement;
    return writtenIn(this.tree.read(this.pathOf(join(owner.folder, owner.name))))?.[0] ?? new Written(owner.content);
  }

  /** An entry of a download has no line, so it gets that of the nearest entry which leads to it. */
  placeOf({ owner, at }: Slot, own = this.writtenOf(owner).placeOf(at)): Place | undefined {
    return own && !own.document.source.isRendered ? own : (this.placeOfRemote(owner) ?? own);
  }

  /** For a part of a remote base, that of the nearest entry which leads to it and has a line. */
  placeOfRemote(owner: Kustomization): Place | undefined {
    if (!this.dependencies.homes.has(owner)) return undefined;
    const entries = this.chainOf(owner).flatMap(
      ({ folder }) => this.dependencies.uses.find(({ real }) => real === folder) ?? [],
    );
    const places = entries.map((use) => this.writtenOf(use.owner).placeOf(use.at));
    return places.find((place) => place && !place.document.source.isRendered);
  }

  patchesOf(owner: Kustomization, { withReplaced = false } = {}): Patch[] {
    const read = (target: string): string | undefined => {
      const location = this.locationOf(owner, target);
      return this.sees(location) ? this.tree.read(this.pathOf(location)).source.text : undefined;
    };
    const all = getOrCreate(this.#patches, owner, () => patchesOf(owner.content, read));
    return all.filter(({ at }) => withReplaced || !this.isReplaced({ owner, at }));
  }

  /** Puts the items in the place of the entry that the slot is, or lies in. */
  replace({ owner, at }: Slot, items: Json[] = []): void {
    this.#editsOf(owner).replaced.set(keyOf(at), items);
  }

  isReplaced({ owner, at }: Slot): boolean {
    return this.#edits.get(owner)?.replaced.has(keyOf(at)) === true;
  }

  add(owner: Kustomization, field: string, item: Json): void {
    this.#editsOf(owner).added.push({ field, item });
  }

  addChartOutput(owner: Kustomization, content: string): void {
    const name = `${ADDED}chart-${this.#addedFiles.size}`;
    const folder = childOf(this.pathOf(owner.folder), name);
    this.#addedFiles.set(`${folder}/output.yaml`, { content });
    this.#addedFiles.set(`${folder}/${KUSTOMIZATION_FILE}`, { content: marking('output.yaml', FROM_HELM) });
    this.add(owner, 'resources', name);
  }

  /** Adds a file that Kustomize asks for, though no entry was seen to name it. False if it is not to be had. */
  include(path: string): boolean {
    const isNew = this.tree.kindAt(path) === 'file' && !this.entries().has(path);
    if (isNew) this.#addedFiles.set(path, { copyOf: join(this.tree.top, path) });
    return isNew;
  }

  /** @param marked are resources of the root, whose objects get their indexes as marks */
  entries(marked: readonly Use[] = []): Map<string, Staged> {
    const entries = new Map(this.#addedFiles);
    const addFolder = (real: string): void => {
      entries.set(this.pathOf(real), { isFolder: true });
      for (const copyOf of KUSTOMIZATION_NAMES.map((name) => join(real, name)))
        if (this.sees(copyOf) && isFile(copyOf)) entries.set(this.pathOf(copyOf), { copyOf });
    };
    const redirects = this.#redirects();
    const contentOf = (real: string): Staged => {
      const user = this.dependencies.plugins.find(({ file }) => file === real)?.owner;
      const own = user && redirects.get(user);
      const content = own && redirectedConfigs(mapsAt(real), own);
      return content === undefined ? { copyOf: real } : { content };
    };
    addFolder(this.root.folder);
    for (const use of this.dependencies.uses) {
      const { kind, location, real, owner, target } = use;
      if (this.hides(use)) continue;
      const copy = redirects.get(owner)?.get(target);
      if (kind === 'file') entries.set(this.pathOf(copy ? join(owner.folder, copy) : location), contentOf(real));
      if (kind !== 'folder') continue;
      addFolder(real);
      // Kustomize follows a link before it follows the `..` of the kustomization there.
      if (location !== real) entries.set(this.pathOf(location), { linkTo: this.pathOf(real) });
    }
    const wrappers = new Map<string, Json[]>();
    for (const [index, { kind, location, real, at }] of marked.entries()) {
      const name = `${ADDED}${index}`;
      const folder = childOf(this.pathOf(this.root.folder), name);
      const isCopied = this.isGrafted && kind === 'file' && this.sees(location) && this.sees(real);
      if (isCopied) entries.set(`${folder}/resource`, { copyOf: real });
      const resource = isCopied ? 'resource' : wayFrom(join(this.root.folder, name), location);
      const path = `${folder}/${KUSTOMIZATION_FILE}`;
      entries.set(path, { content: marking(resource, index) });
      wrappers.set(keyOf(at), [name]);
    }
    for (const owner of this.kustomizations) {
      const isRoot = owner === this.root;
      const own = redirects.get(owner);
      if (!own && !this.#edits.has(owner) && !(isRoot && this.replacement)) continue;
      const { replaced, added } = this.#edits.get(owner) ?? { replaced: [], added: [] };
      const content = edited(owner.content, { replaced: new Map([...(isRoot ? wrappers : []), ...replaced]), added });
      const whole = own ? redirected(content, mentionsOfKustomization, own) : content;
      entries.set(this.pathOf(join(owner.folder, owner.name)), { content: stringifyJson(whole) });
    }
    return entries;
  }

  /** What the user knows a path of the stage as. */
  nameOf(path: string): string {
    return this.tree.nameOf(path.includes(ADDED) ? parentOf(path.slice(0, path.indexOf(ADDED) + 1)) : path).file;
  }

  /** None for an entry that was taken out, since its file may be one that must not be read. */
  #redirects(): Map<Kustomization, Redirects> {
    const redirects = new Map<Kustomization, Map<string, string>>();
    for (const use of this.isGrafted ? this.dependencies.uses : []) {
      const isGone = this.#edits.get(use.owner)?.replaced.get(keyOf(use.at))?.length === 0;
      const entry = this.entryOf(use);
      if (!isGone && entry !== use.target) getOrCreate(redirects, use.owner, () => new Map()).set(use.target, entry);
    }
    return redirects;
  }

  #editsOf(owner: Kustomization): Edits {
    return getOrCreate(this.#edits, owner, () => ({ replaced: new Map(), added: [] }));
  }
}

function keyOf([field, index]: FieldPath): string {
  return typeof index === 'number' ? `${field}/${index}` : String(field);
}

function edited(content: JsonObject, { replaced, added }: Edits): JsonObject {
  const members = Object.entries(content).flatMap(([field, value = null]): [string, Json][] => {
    if (replaced.has(field)) return [];
    if (!Array.isArray(value)) return [[field, value]];
    return [[field, value.flatMap((item, index) => replaced.get(keyOf([field, index])) ?? [item])]];
  });
  const result: JsonObject = Object.fromEntries(members);
  for (const { field, item } of added) {
    const name = Object.keys(result).find((key) => key.toLowerCase() === field) ?? field;
    const list = result[name] ?? [];
    if (Array.isArray(list)) result[name] = [...list, item];
  }
  // Kustomize refuses a kustomization with no field, which its owner did not write.
  return replaced.size > 0 && !Object.keys(result).some((key) => /^resources$/i.test(key))
    ? { ...result, resources: [] }
    : result;
}
