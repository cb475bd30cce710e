// Why a chart that renders may still not be synced: it has hooks, or gives something else each time.
import { setTimeout } from 'node:timers/promises';
import { mapsIn } from '@keelguard/core/host/disk';
import { markerFileOf, type Rendered } from '@keelguard/core/host/render/request';
import type { ManifestFile } from '@keelguard/core/manifest/file';
import { unpack } from '@keelguard/core/manifest/unpack';
import { describeObject } from '@keelguard/core/object/identity';
import { objectAt, stringAt } from '@keelguard/core/object/json';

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
    ...files.flatMap(describeHooks),
    ...(dropsHook ? [`${markerFileOf(request)}: Helm left out an object whose ${HOOK} it does not know`] : []),
    ...unsteady.map(
      (file) =>
        `${file}: two renders differ, so every sync would change it; set what it generates, such as a password, in --values`,
    ),
  ];
}

function describeHooks({ source }: ManifestFile): string[] {
  return mapsIn(source)
    .maps.flatMap((map) => unpack(map).flatMap(({ object }) => object ?? []))
    .filter((object) => HOOK in objectAt(object, 'metadata', 'annotations'))
    .map((object) => describeObject({ kind: object.kind, name: stringAt(object, 'metadata', 'name') }))
    .map(
      (name) =>
        `${source.file}: ${name} is a Helm hook, which a sync cannot run; turn it off in --values, or list the template in ignorePaths`,
    );
}
