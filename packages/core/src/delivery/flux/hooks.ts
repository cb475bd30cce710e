// The hooks of a chart that helm-controller never runs.
import type { ManifestFile } from '../../manifest/file.js';
import type { KubeObject } from '../../object/identity.js';
import { listAt, stringAt, valueAt } from '../../object/json.js';
import { annotationOn } from '../../object/metadata.js';
import type { Declared } from '../declared.js';
import { rewritten } from '../rewrite.js';

const HOOK = 'helm.sh/hook';
/** The part of a HelmRelease's spec that can turn each event off. */
const ACTIONS: Readonly<Record<string, string>> = {
  install: 'install',
  upgrade: 'upgrade',
  rollback: 'rollback',
  delete: 'uninstall',
};

export function withoutIdleHooks(files: readonly ManifestFile[], { object: release }: Declared): ManifestFile[] {
  const runs = (event: string, hook: KubeObject): boolean => {
    if (/^test(?:-|$)/.test(event)) return isTested(release, stringAt(hook, 'metadata', 'name'));
    return valueAt(release, 'spec', ACTIONS[event.replace(/^(?:pre|post)-/, '')] ?? '', 'disableHooks') !== true;
  };
  const isSent = (object: KubeObject): boolean =>
    annotationOn(object, HOOK)
      .split(',')
      .some((event) => runs(event.trim().toLowerCase(), object));
  return files.flatMap((file) =>
    file.source.text.includes(HOOK) ? rewritten(file, (object) => (isSent(object) ? object : undefined)) : file,
  );
}

function isTested(release: KubeObject, name: string): boolean {
  const filters = listAt(release, 'spec', 'test', 'filters');
  const namesOf = (excludes: boolean): string[] =>
    filters.filter((one) => (valueAt(one, 'exclude') === true) === excludes).map((one) => stringAt(one, 'name'));
  const isChosen = namesOf(false).length === 0 || namesOf(false).includes(name);
  return valueAt(release, 'spec', 'test', 'enable') === true && isChosen && !namesOf(true).includes(name);
}
