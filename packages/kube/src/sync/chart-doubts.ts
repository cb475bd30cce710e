// Why a chart that renders may still not be synced: it has hooks, or gives something else each time.

import { setTimeout } from 'node:timers/promises';
import { markerFileOf, type Rendered } from '@keelguard/core/host/render/request';
import type { ManifestFile } from '@keelguard/core/manifest/file';
import { describeObject } from '@keelguard/core/object/identity';
import { objectAt } from '@keelguard/core/object/json';
import type { Input } from '@keelguard/core/workflows/load/load';

const SECOND_MS = 1000;
const HOOK = 'helm.sh/hook';

/** The second render starts in another second of the clock, so that a template's `now` shows. */
export function nextSecond(): Promise<void> {
  return setTimeout(SECOND_MS - (Date.now() % SECOND_MS));
}

/** @param again the files of a second render */
export function doubtsAboutChart({ request, files, dropsHook }: Rendered, again: readonly ManifestFile[]): string[] {
  if (files.some(({ problem }) => problem)) return [];
  const textsOf = (render: readonly ManifestFile[]): Map<string, string> =>
    new Map(render.map(({ source }) => [source.file, source.text]));
  const [before, after] = [textsOf(files), textsOf(again)];
  const unsteady = [...new Set([...before.keys(), ...after.keys()])].filter(
    (file) => before.get(file) !== after.get(file),
  );
  return [
    ...(dropsHook ? [`${markerFileOf(request)}: Helm left out an object whose ${HOOK} it does not know`] : []),
    ...unsteady.map(
      (file) =>
        `${file}: two renders differ, so every sync would change it; set what it generates, such as a password, in --values`,
    ),
  ];
}

export function describeHooks({ files }: Input): string[] {
  return files
    .filter(({ file }) => file.renderedFrom === 'chart')
    .flatMap((file) => file.objects())
    .filter(({ written }) => HOOK in objectAt(written, 'metadata', 'annotations'))
    .map(
      ({ entry, id: { kind, name } }) =>
        `${entry.document.place}: ${describeObject({ kind, name })} is a Helm hook, which a sync cannot run; turn it off in --values, or list the template in ignorePaths`,
    );
}
