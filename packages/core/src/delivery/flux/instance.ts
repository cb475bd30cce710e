// The source and the Kustomization that Flux's operator makes of a FluxInstance.
import { embeddedIn } from '../../manifest/embedded.js';
import type { ManifestFile } from '../../manifest/file.js';
import { Source } from '../../manifest/source.js';
import { Written } from '../../manifest/written.js';
import { valueIn } from '../../object/field-path.js';
import { canonicalJson, type JsonObject, stringAt } from '../../object/json.js';
import { type Declared, declaredIn } from '../declared.js';
import { findingOf } from '../outcomes.js';
import { textOf } from '../rewrite.js';
import type { Outcome, Surroundings, Tool } from '../tool.js';
import { edited } from './edits.js';
import { FLUX_INSTANCE, KUSTOMIZATION, SOURCE_GROUP } from './kinds.js';

export const fluxInstance: Tool = {
  ...FLUX_INSTANCE,
  pathsOf: ({ object }) => (stringAt(object, 'spec', 'sync', 'url') ? [stringAt(object, 'spec', 'sync', 'path')] : []),
  follow: (instance, surroundings) =>
    syncOf(instance, instance.written.at('spec'), instance.id.namespace, surroundings),
};

/** @param spec is that of a FluxInstance */
export async function syncOf(
  holder: Declared,
  spec: Written,
  namespace: string,
  { builder }: Surroundings,
): Promise<Outcome[]> {
  if (!stringAt(spec.value, 'sync', 'url')) return [];
  const objects = syncObjects(spec.at('sync'), namespace || 'flux-system');
  const text = objects.map(({ value }) => textOf(value as JsonObject)).join('---\n');
  const patches = spec
    .at('kustomize', 'patches')
    .items()
    .filter((patch) => mayPatch(patch, objects));
  if (patches.length === 0) return [{ files: [fileOf(holder, text, objects)] }];
  const { files, failures } = await builder.kustomize({
    tree: builder.compose(new Map([['sync.yaml', { text }]])),
    folder: '',
    kustomization: edited(
      new Written({ resources: ['sync.yaml'] }),
      new Written({}).with({ patches: Written.list(patches) }),
    ),
  });
  if (failures.length > 0) return [{ findings: failures.map((failure, index) => findingOf(failure, ['spec'], index)) }];
  const patched = files.flatMap(declaredIn).map(({ object, written }) => {
    const before = objects.find(({ value }) => stringAt(value, 'kind') === object.kind);
    return new Written(object, (field) => {
      const isKept = canonicalJson(before?.at(...field).value) === canonicalJson(valueIn(field, object));
      return (isKept ? before : written)?.placeOf(field);
    });
  });
  return [{ files: [fileOf(holder, files.map(({ source }) => source.text).join('---\n'), patched)] }];
}

function syncObjects(sync: Written, namespace: string): Written[] {
  const or = (key: string, fallback: string): Written =>
    stringAt(sync.value, key) ? sync.at(key) : new Written(fallback);
  const map = (members: Record<string, Written>): Written => new Written({}).with(members);
  const given = (key: string, member: Written): Record<string, Written> =>
    stringAt(sync.value, key) ? { [key]: member } : {};
  const [kind, name, ref, url] = [
    or('kind', 'GitRepository'),
    or('name', namespace),
    or('ref', 'refs/heads/main'),
    sync.at('url'),
  ];
  const object = (group: string, type: Written, spec: Record<string, Written>): Written =>
    map({
      apiVersion: new Written(`${group}/v1`),
      kind: type,
      metadata: map({ name, namespace: new Written(namespace) }),
      spec: map(spec),
    });
  const address: Record<string, Written> =
    kind.value === 'Bucket'
      ? { endpoint: url, bucketName: ref }
      : { url, ref: map({ [kind.value === 'OCIRepository' ? 'tag' : 'name']: ref }) };
  return [
    object(SOURCE_GROUP, kind, {
      interval: or('interval', '1m'),
      ...address,
      ...given('provider', sync.at('provider')),
      ...(stringAt(sync.value, 'pullSecret') && { secretRef: map({ name: sync.at('pullSecret') }) }),
    }),
    object(KUSTOMIZATION.group, new Written(KUSTOMIZATION.kind), {
      interval: new Written('10m0s'),
      ...given('path', sync.at('path')),
      prune: new Written(true),
      sourceRef: map({ kind, name }),
    }),
  ];
}

/** Most patches are for the controllers, which are not rendered. */
function mayPatch(patch: Written, objects: readonly Written[]): boolean {
  const target = patch.at('target').value ?? embeddedIn(patch.at('patch')).value;
  const kind = stringAt(target, 'kind');
  return /^\w*$/.test(kind) && kind !== ''
    ? objects.some(({ value }) => stringAt(value, 'kind') === kind)
    : target !== undefined;
}

function fileOf(holder: Declared, text: string, objects: readonly Written[]): ManifestFile {
  const { source, path, real } = holder.file;
  const inputs = (): readonly string[] => holder.trace()?.inputs ?? (real ? [real] : []);
  return {
    source: new Source(source.file, text, { isRendered: true }),
    path,
    named: true,
    installer: 'Flux',
    isFilled: true,
    tracer: ({ kind }) => ({
      inputs: inputs(),
      placeOf: (field) => objects.find(({ value }) => stringAt(value, 'kind') === kind)?.placeOf(field),
    }),
  };
}
