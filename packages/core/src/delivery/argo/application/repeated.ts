// Of the objects of one source that share a name, Argo CD applies only the last.
import type { ManifestFile } from '../../../manifest/file.js';
import { duplicateObject } from '../../../manifest/input-rules.js';
import { mayHoldDeliverer } from '../../../manifest/recognize.js';
import { duplicate, under } from '../../../object/finding.js';
import { identityKey } from '../../../object/identity.js';
import { groupBy } from '../../../object/maps.js';
import { type Declared, declaredIn } from '../../declared.js';
import { without } from './without.js';

const OF_EITHER_TOOL = /^argoproj\.io$|\.fluxcd\.io$/;

/** Only for Flux and Argo CD objects, where it decides what is followed. The check finds the repeats among the others. */
export function lastOfEachName(files: readonly ManifestFile[]): ManifestFile[] {
  const named = files
    .filter(({ source }) => mayHoldDeliverer(source.text))
    .flatMap(declaredIn)
    .filter(({ id }) => id.name !== '' && OF_EITHER_TOOL.test(id.group));
  const repeats = [...groupBy(named, ({ id }) => identityKey(id)).values()].filter((same) => same.length > 1);
  if (repeats.length === 0) return [...files];
  const earlier = repeats.flatMap((same) => same.slice(0, -1));
  return files.flatMap((file) => {
    const remarks = new Map(file.remarks);
    for (const same of repeats) {
      const [first, last] = [same[0], same.at(-1)] as [Declared, Declared];
      if (last.file !== file) continue;
      const message = `this object is already defined ${whereIs(first)}, and Argo CD applies only the last`;
      remarks.set(last.key, [under(duplicateObject, duplicate(['metadata', 'name'], message))]);
    }
    const isEarlier = ({ key }: Declared): boolean => earlier.some((one) => one.file === file && one.key === key);
    return without({ ...file, remarks }, isEarlier);
  });
}

function whereIs({ file, written }: Declared): string {
  const document = file.source.isRendered ? undefined : written.placeOf([])?.document;
  return document ? `at ${document.place}` : `in ${file.source.file}`;
}
