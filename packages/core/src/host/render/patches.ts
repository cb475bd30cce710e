// The patches and replacements of a kustomization: what each aims at, and which of them a complaint is about.
import { Source } from '../../manifest/source.js';
import type { FieldPath } from '../../object/field-path.js';
import { canonicalJson, type Json, type JsonObject, stringAt } from '../../object/json.js';
import { mapsIn } from '../disk.js';
import { fieldsIn, fieldsOf, textOf } from './mentions.js';

const NO_TARGET = /(?:no matches for Id|unique target for patch) (\w+)\.[^/\s]*\/(\S+)\.[^.\s;]+/;
const BAD_PATH =
  /(?:doc is missing (?:path|key): |nonexistent key: |testing value |invalid index referenced: )"?([^\s":]+)/;
const UNREADABLE = /unable to parse SM or JSON patch|must specify a target for|trouble configuring builtin Patch/;
const OF_PATCH = /patch|operation does not apply|error in (?:remove|add|replace)/i;
const OF_REPLACEMENT = /nothing selected by|multiple matches for selector|replacement/i;

/** An empty kind or name is any. */
export interface Target {
  kind: string;
  name: string;
}

export interface Patch {
  at: FieldPath;
  isReplacement: boolean;
  /** Its own, or that of its file. */
  text: string;
  /** The objects of a patch that has no `target`, each of which names one. */
  objects: JsonObject[];
  targets: Target[];
}

/** @param read gives the text of a file, or undefined if there is none */
export function patchesOf(kustomization: Json, read: (path: string) => string | undefined = () => undefined): Patch[] {
  const entries = fieldsIn(kustomization, 'patches', 'patchesStrategicMerge', 'patchesJson6902', 'replacements');
  return entries.map(({ value, at }) => {
    const isReplacement = /^replacements$/i.test(String(at[0]));
    const path = typeof value === 'string' ? value : textOf(value, 'path');
    const text = textOf(value, 'patch') || ((path && read(path)) ?? (typeof value === 'string' ? value : ''));
    const selectors = isReplacement ? fieldsOf(fieldsIn(value, 'targets'), 'select') : fieldsIn(value, 'target');
    const objects = isReplacement || selectors.length > 0 ? [] : mapsIn(new Source('', text)).maps;
    const targets = [
      ...selectors.map(({ value: selector }) => ({ kind: textOf(selector, 'kind'), name: textOf(selector, 'name') })),
      ...objects.map((object) => ({ kind: stringAt(object, 'kind'), name: stringAt(object, 'metadata', 'name') })),
    ];
    // The targets of a replacement in a file are known only by their kinds.
    if (isReplacement && path)
      for (const [, kind = ''] of text.matchAll(/\bkind: *["']?(\w+)/g)) targets.push({ kind, name: '' });
    return { at, isReplacement, text: isReplacement ? `${text}${canonicalJson(value)}` : text, objects, targets };
  });
}

/** Those that may be the cause. */
export function patchesBlamedIn(stderr: string, patches: readonly Patch[]): Patch[] {
  const isOfReplacement = OF_REPLACEMENT.test(stderr);
  if (!isOfReplacement && !OF_PATCH.test(stderr)) return [];
  const suspects = patches.filter(({ isReplacement }) => isReplacement === isOfReplacement);
  const [, kind, name] = NO_TARGET.exec(stderr) ?? [];
  const path = BAD_PATH.exec(stderr)?.[1];
  const squeezed = (text: string): string => text.replace(/\\n|[\s\\'"]/g, '');
  const isNamed = ({ text, objects, targets }: Patch): boolean => {
    if (kind) return objects.length > 0 && targets.some((target) => target.kind === kind && target.name === name);
    if (path) return new RegExp(`${path.replace(/\W/g, '\\$&')}(?![\\w/-])`).test(text);
    if (UNREADABLE.test(stderr)) return text !== '' && squeezed(stderr).includes(squeezed(text));
    const word = /(?:selected by|for selector) \S*\/([^\s.]+)|(?:fieldPath `|find field ")([^`"]+)/.exec(stderr);
    return word !== null && text.includes(word[1] ?? word[2] ?? '');
  };
  const named = suspects.filter(isNamed);
  return named.length > 0 ? named : suspects;
}

/** Undefined unless a patch found no object. */
export function lackedKindIn(stderr: string): string | undefined {
  return NO_TARGET.exec(stderr)?.[1];
}

/** A prefix or a suffix may have been added to the name, and a target may be a regular expression. */
export function mayHit({ kind, name }: Target, object: Json): boolean {
  const isPlain = (text: string): boolean => /^[\w-]+$/.test(text);
  const own = stringAt(object, 'metadata', 'name');
  const hasName = !isPlain(name) || own.includes(name) || name.includes(own);
  return hasName && (!isPlain(kind) || kind === stringAt(object, 'kind'));
}
