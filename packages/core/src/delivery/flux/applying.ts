// What both of Flux's controllers do to the objects that they have built, and where they send them.
import type { ManifestFile } from '../../manifest/file.js';
import type { InputFinding } from '../../manifest/read.js';
import type { Tracer } from '../../manifest/written.js';
import type { PathSegment } from '../../object/field-path.js';
import { isObject, objectAt, stringAt, valueAt } from '../../object/json.js';
import { renderFailed } from '../../rules/rendering.js';
import type { Declared } from '../declared.js';
import { rewritten } from '../rewrite.js';
import { remark } from './obstacle.js';
import { isUnknown } from './unknown-text.js';

const MAX_LABEL_VALUE = 63;

export function destinationOf({ object, id }: Declared): string | undefined {
  const [name] = ['secretRef', 'configMapRef'].flatMap(
    (key) => stringAt(object, 'spec', 'kubeConfig', key, 'name') || [],
  );
  return name && (id.namespace ? `${id.namespace}/${name}` : name);
}

/** Only an object's own metadata gets it, and no template or selector. */
export function withCommonMetadata(files: readonly ManifestFile[], { written }: Declared): ManifestFile[] {
  const common = written.at('spec', 'commonMetadata');
  const maps = ['labels', 'annotations'].filter((map) => Object.keys(objectAt(common.value, map)).length > 0);
  if (maps.length === 0) return [...files];
  const keyOf = (segment: PathSegment = ''): string => (typeof segment === 'object' ? segment.key : `${segment}`);
  const traced =
    (tracer: Tracer | undefined): Tracer =>
    (object) => {
      const trace = tracer?.(object);
      return {
        inputs: trace?.inputs ?? [],
        placeOf(field) {
          const [top, map, key] = [keyOf(field[0]), keyOf(field[1]), keyOf(field[2])];
          const isCommon = top === 'metadata' && valueAt(common.value, map, key) !== undefined;
          return isCommon ? common.placeOf([map, key]) : trace?.placeOf(field);
        },
      };
    };
  return files.flatMap((file) =>
    rewritten(file.source.isRendered ? { ...file, tracer: traced(file.tracer) } : file, (object) => {
      if (!isObject(object.metadata)) return object;
      const metadata = { ...object.metadata };
      for (const map of maps)
        if (isObject(metadata[map] ?? {}))
          metadata[map] = { ...objectAt(metadata, map), ...objectAt(common.value, map) };
      return { ...object, metadata };
    }),
  );
}

export function ownerLabelFaults(deliverer: Declared): InputFinding[] {
  const { group, name } = deliverer.id;
  if (name.length <= MAX_LABEL_VALUE || isUnknown(deliverer, name)) return [];
  const message = `Flux gives each object this name as the label ${group}/name, so it may have at most ${MAX_LABEL_VALUE} characters`;
  return [remark(renderFailed, ['metadata', 'name'], message)];
}
