// The objects of a file, as far as they can be read. What is wrong with the file is the check's to report.
import { entryKey, type ManifestFile } from '../manifest/file.js';
import { ReadFault } from '../manifest/read-fault.js';
import type { Source } from '../manifest/source.js';
import { splitDocuments } from '../manifest/split.js';
import { unpack } from '../manifest/unpack.js';
import { type Trace, Written } from '../manifest/written.js';
import { type Identity, identityOf, type KubeObject } from '../object/identity.js';
import { getOrCreate } from '../object/maps.js';

export interface Declared {
  /** Not validated, so it may have any shape. */
  object: KubeObject;
  /** Its namespace is empty if neither the object nor its installer gives one. */
  id: Identity;
  /** The object again, with the places of its fields. */
  written: Written;
  file: ManifestFile;
  /** Its `entryKey`. */
  key: string;
  /** Undefined unless it was rendered, and can be traced. */
  trace(): Trace | undefined;
}

const parsed = new WeakMap<Source, { object: KubeObject; key: string; inText: Written }[]>();

export function declaredIn(file: ManifestFile): Declared[] {
  return getOrCreate(parsed, file.source, () =>
    [...splitDocuments(file.source)].flatMap((document) => {
      const content = document.take();
      if (content instanceof ReadFault || content.value === null) return [];
      return unpack(content.value).flatMap(({ object, path }) =>
        object ? { object, key: entryKey({ document, path }), inText: Written.in(document, object, path) } : [],
      );
    }),
  ).map(({ object, key, inText }) => {
    const id = identityOf(object);
    id.namespace ||= file.namespace ?? '';
    const trace = (): Trace | undefined => file.tracer?.(object);
    const written = file.source.isRendered ? new Written(object, (field) => trace()?.placeOf(field)) : inText;
    return { object, id, written, file, key, trace };
  });
}

/** The documents of a file that is no manifest, such as Helm values. Undefined if one of them does not parse. */
export function writtenIn({ source, problem }: ManifestFile): Written[] | undefined {
  if (problem) return undefined;
  const all: Written[] = [];
  for (const document of splitDocuments(source)) {
    const content = document.take();
    if (content instanceof ReadFault) return undefined;
    if (content.value !== null) all.push(Written.in(document, content.value));
  }
  return all;
}
