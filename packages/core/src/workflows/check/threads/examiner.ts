// A thread's side of a check. It passes over every document that is out of the ordinary, which the check then reads itself.
import type { Config } from '../../../config/config.js';
import { legible } from '../../../engine/encrypted.js';
import { setUpEngine } from '../../../engine/setup.js';
import { readEntries } from '../../../manifest/read.js';
import { Source } from '../../../manifest/source.js';
import { splitDocuments } from '../../../manifest/split.js';
import type { Rule } from '../../../object/rule.js';
import { examine, withAskers } from '../examine.js';
import type { Briefing, ExaminedDocument, Piece } from './messages.js';

export function examinerOfPieces(briefing: Briefing, config: Config): (pieces: Piece[]) => ExaminedDocument[] {
  const settings = { ...briefing, config };
  const { pipeline, surroundings } = setUpEngine(settings);
  for (const crd of briefing.crds) surroundings.shelve(crd);
  const placeOf = (rule: Rule): number => pipeline.enabled.indexOf(rule);

  return (pieces) => {
    const found: ExaminedDocument[] = [];
    for (const { fileIndex, fileName, named, whereabouts, start, text } of pieces) {
      const source = new Source(fileName, text);
      // A source drops a byte order mark.
      const shift = start + text.length - source.text.length;
      const crds = surroundings.crdsAt(whereabouts);
      for (const entry of readEntries(splitDocuments(source), { named, isKnownKind: surroundings.isKnownKind })) {
        if ('reason' in entry || !entry.object || entry.isEncrypted) continue;
        const { document, path, findings } = entry;
        if (document.isJson || path.length > 0 || findings.length > 0) continue;
        const { object, sift } = legible(entry.object, entry);
        const id = pipeline.identify(object, crds);
        const examined = withAskers(examine({ object, sift, id, entry, crds }, pipeline, settings), placeOf);
        if (examined.verdict?.findings.some(({ isFailure }) => isFailure)) continue;
        found.push({ fileIndex, start: shift + document.start, end: shift + document.end, examined });
      }
    }
    return found;
  };
}
