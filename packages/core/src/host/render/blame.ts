// Finds the entry of a kustomization that Kustomize complains of.

import { join } from 'node:path';
import { ReadFault } from '../../manifest/read-fault.js';
import { splitDocuments } from '../../manifest/split.js';
import type { Place } from '../../manifest/written.js';
import type { FieldPath } from '../../object/field-path.js';
import { isObject, type Json } from '../../object/json.js';
import { isInside, wayFrom } from '../paths.js';
import type { Draft } from './draft.js';
import { duplicateIn } from './duplicates.js';
import type { Kustomization, Slot, Use } from './kustomizations.js';
import { fieldsIn, isInline, textOf } from './mentions.js';
import { lackedKindIn, patchesBlamedIn } from './patches.js';

const ENTERED = /(?:accumulation of|target for) path '([^']+)'/g;
const RESOURCE = /(?:accumulating|merging) resources from '([^']+)'/g;
const UNKNOWN_FIELD = /invalid Kustomization: json: unknown field "([^"]+)"/;
const NOT_THERE = /no such file|cannot find the|not a valid directory|unable to find one of|must resolve to a file/;
const UNOPENED = /\b(?:open|lstat) (.+?): (?:no such file|The system cannot find)/;
const NOTHING_TO_MERGE = /Name:"([^"]+)".*does not exist; cannot merge or replace/;

export interface Blame {
  /** One of them at least is the cause. */
  slots: Slot[];
  place?: Place;
  /** In place of Kustomize's. */
  message?: string;
  isOfPatch?: boolean;
  /** It only misses an object, which may be in what is not at hand. */
  lacksObject?: boolean;
  /** Of that object, if Kustomize tells it. */
  lackedKind?: string;
}

/** @param top is where Kustomize found the top of the tree */
export function blame(stderr: string, top: string, draft: Draft): Blame | undefined {
  const locationOf = (location: string): string => join(top, draft.pathOf(location));
  const owner = lastEnteredIn(stderr, top, draft);
  const only = (slot: Slot): Blame => ({ slots: [slot], place: draft.placeOf(slot) });

  const isNamed = ({ location }: Use): boolean =>
    [`'`, ':', ' ', '"'].some((end) => stderr.includes(locationOf(location) + end));
  const absent = NOT_THERE.test(stderr) && draft.uses.find((use) => absenceOf(use, draft) && isNamed(use));
  if (absent) return { ...only(absent), message: `kustomize failed: ${absenceOf(absent, draft)}` };

  const field = UNKNOWN_FIELD.exec(stderr)?.[1];
  if (field !== undefined) {
    const [at, ...others] = pathsTo(field, owner.content);
    return at && others.length === 0 ? only({ owner, at }) : undefined;
  }

  const duplicate = duplicateIn(stderr, owner, draft);
  if (duplicate) return { slots: [duplicate.use], place: duplicate.place, message: duplicate.message };

  // The last resource that it names is the cause, unless it went on into that folder.
  const resource = [...stderr.matchAll(RESOURCE)].at(-1)?.[1];
  const file = draft.uses.findLast(
    (use) => use.owner === owner && use.kind === 'file' && draft.entryOf(use) === resource,
  );
  if (file) return { ...only(file), ...syntaxErrorIn(file, draft) };

  const name = NOTHING_TO_MERGE.exec(stderr)?.[1];
  const generator = fieldsIn(owner.content, 'configMapGenerator', 'secretGenerator').find(
    ({ value, at }) => textOf(value, 'name') === name && !draft.isReplaced({ owner, at }),
  );
  if (generator) return { ...only({ owner, at: generator.at }), lacksObject: true };
  return blamePatches(stderr, owner, draft);
}

/** The kustomization that Kustomize was building. */
export function lastEnteredIn(stderr: string, top: string, draft: Draft): Kustomization {
  const entered = [...stderr.matchAll(ENTERED)].at(-1)?.[1];
  return draft.kustomizations.find(({ folder }) => join(top, draft.pathOf(folder)) === entered) ?? draft.root;
}

/** The path in the tree of a file that Kustomize did not find under `top`. */
export function missedIn(stderr: string, top: string): string | undefined {
  const location = UNOPENED.exec(stderr)?.[1];
  return location && isInside(location, top) ? wayFrom(top, location) : undefined;
}

function blamePatches(stderr: string, owner: Kustomization, draft: Draft): Blame | undefined {
  const patches = patchesBlamedIn(stderr, draft.patchesOf(owner));
  const [first, second] = patches;
  if (!first) return undefined;
  const lackedKind = lackedKindIn(stderr);
  return {
    slots: patches.map(({ at }) => ({ owner, at })),
    place: second ? undefined : draft.placeOf({ owner, at: first.at }),
    isOfPatch: true,
    lacksObject: lackedKind !== undefined || first.isReplacement,
    lackedKind,
  };
}

/** Why Kustomize does not find it, if it does not. */
function absenceOf(use: Use, draft: Draft): string | undefined {
  const { kind, role, location, real, at } = use;
  const named = (why: string): string => `${at[0]} names ${draft.tree.nameOf(draft.pathOf(location)).file}, ${why}`;
  if (kind === 'absent') return isInline(use) ? undefined : named('which is not there');
  if (draft.hides(use)) {
    const why = draft.tree.whyLeftOut?.(draft.pathOf(location));
    return named(`which the source leaves out${why ? `, since ${why}` : ''}`);
  }
  if (kind !== 'folder') return undefined;
  if (role === 'data' || role === 'content') return named('which is a folder, and no file');
  return draft.kustomizations.some(({ folder }) => folder === real) ? undefined : named('which has no kustomization');
}

export function syntaxErrorIn({ location }: Pick<Use, 'location'>, draft: Draft): { place: Place } | undefined {
  const { source } = draft.tree.read(draft.pathOf(location));
  for (const document of source.isRendered ? [] : splitDocuments(source)) {
    const content = document.take();
    if (content instanceof ReadFault) return { place: { document, offset: content.offset } };
  }
  return undefined;
}

/** A key of the top is the one, since any other may be in a map of free text. */
function pathsTo(key: string, value: Json | undefined, at: FieldPath = []): FieldPath[] {
  if (Array.isArray(value)) return value.flatMap((item, index) => pathsTo(key, item, [...at, index]));
  if (!isObject(value)) return [];
  if (Object.hasOwn(value, key)) return [[...at, key]];
  return Object.entries(value).flatMap(([name, member]) => pathsTo(key, member, [...at, name]));
}
