import { plannerFor } from '../src/labels/instance/planner.js';
import { readEntries } from '../src/manifest/read.js';
import { Source } from '../src/manifest/source.js';
import { splitDocuments } from '../src/manifest/split.js';
import { labelFiles } from '../src/workflows/label.js';

/** `wish` is `{ set: mark }` or `{ remove: tracking }`. Each content is a file that the user named. */
export function label(contents, wish, output) {
  const files = contents.map((content) => ({ source: new Source('a.yaml', content), path: 'a.yaml', named: true }));
  return labelFiles({ files, skipped: [], paths: ['a.yaml'], plan: plannerFor(wish), output });
}

/** The bytes that --write would leave in the file. */
export function written(content, wish) {
  const { errors, rewrites } = label([content], wish, 'files');
  if (errors.length > 0) throw new Error(`${errors.join('\n')}\n${content}`);
  return Buffer.from(rewrites[0]?.bytes ?? content);
}

export function objectsIn(content) {
  const entries = readEntries(splitDocuments(new Source('a.yaml', content)), { named: true, isKnownKind: () => true });
  return [...entries].map(({ object, findings }) => {
    if (!object) throw new Error(`${findings[0].message}\n${content}`);
    return object;
  });
}
