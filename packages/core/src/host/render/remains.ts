// What can still be checked of a kustomization that does not build as it stands.
import { declaredIn } from '../../delivery/declared.js';
import type { ManifestFile } from '../../manifest/file.js';
import { stringAt } from '../../object/json.js';
import { distinctBy } from '../../object/maps.js';
import { stringifyJson } from '../../object/stringify.js';
import type { Draft } from './draft.js';
import { namespaceOf } from './inflation.js';
import { mayHit, type Target } from './patches.js';

/** Gives a `target` to each patch that has none, so that it is no fault if its object is in what was taken out. */
export function loosenPatches(draft: Draft): void {
  for (const owner of draft.kustomizations) {
    for (const { at, objects } of draft.patchesOf(owner)) {
      if (objects.length === 0 || !objects.every((object) => stringAt(object, 'metadata', 'name'))) continue;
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
}

export function isHit(file: ManifestFile, targets: readonly Target[]): boolean {
  return targets.length > 0 && declaredIn(file).some(({ object }) => targets.some((target) => mayHit(target, object)));
}

/** The resources as they are written, but for the files that a patch, a replacement or a variable would change. */
export function rawManifestsOf(draft: Draft, targets: readonly Target[]): ManifestFile[] {
  const { tree, dependencies } = draft;
  const configs = new Set(dependencies.plugins.map(({ file }) => file));
  const resources = draft.uses.filter(
    (use) => use.role === 'resource' && use.kind === 'file' && !draft.hides(use) && !configs.has(use.real),
  );
  return distinctBy(resources, ({ real }) => real).flatMap(({ owner, real }) => {
    const file = tree.read(draft.pathOf(real));
    if (isHit(file, targets) || /\$\(\w+\)/.test(file.source.text)) return [];
    return { ...file, namespace: namespaceOf(owner, draft, { outermost: true }) || undefined };
  });
}
