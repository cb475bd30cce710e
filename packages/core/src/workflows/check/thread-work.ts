// A thread's side of a check. It passes over every document that is out of the ordinary, which the check then reads itself.
import type { Config } from '../../config/config.js';
import { CrdIndex } from '../../engine/crd-index.js';
import { withDeliveredPolicies } from '../../engine/delivered-policies.js';
import { Environments } from '../../engine/environments.js';
import { Ruleset } from '../../engine/ruleset.js';
import { SurroundingsIndex } from '../../engine/surroundings-index.js';
import { Source } from '../../manifest/source.js';
import { splitDocuments } from '../../manifest/split.js';
import { groupKind } from '../../object/identity.js';
import type { Rule } from '../../object/rule.js';
import { isReservedGroup } from '../../release/kinds.js';
import { isPolicyKind } from '../../rules/policy/kinds.js';
import { bundledCatalogue } from '../../schema/catalogue/bundled.js';
import { isLoadedObject, LoadedFile } from '../load/loaded-file.js';
import type { CheckedDocument, Chunk, ThreadSettings } from './thread-messages.js';
import { checkObject, withAskers } from './verdict.js';

export function chunkChecker(settings: ThreadSettings, config: Config): (chunks: Chunk[]) => CheckedDocument[] {
  const own = new Ruleset({ ...settings, config });
  const crds = new CrdIndex([], settings.asksBundledFirst ? [bundledCatalogue] : []);
  for (const crd of settings.crds) crds.add(crd);
  const policies = settings.surroundings.filter(({ id }) => isPolicyKind(id)).map(({ object }) => object);
  const rules =
    policies.length > 0 ? new Ruleset({ ...settings, config: withDeliveredPolicies(own, crds, policies) }) : own;
  const surroundings = new SurroundingsIndex(
    rules,
    crds,
    new Environments(() => settings.layout),
    settings.surroundings,
  );
  const placeOf = (rule: Rule): number => rules.enabled.indexOf(rule);

  return (chunks) => {
    const found: CheckedDocument[] = [];
    for (const { fileIndex, fileName, named, location, start, text } of chunks) {
      const source = new Source(fileName, text);
      // A source drops a byte order mark.
      const shift = start + text.length - source.text.length;
      const given = { source, path: fileName, named };
      const file = new LoadedFile(given, fileIndex, location, splitDocuments(source), { rules, crds });
      const options = {
        crds: crds.visibleFrom(location),
        surroundings: surroundings.visibleFrom(location),
        skip: settings.skip,
      };
      for (const loaded of file.read()) {
        if (!isLoadedObject(loaded)) continue;
        const { document, path, findings, isEncrypted } = loaded.entry;
        if (isEncrypted || document.isJson || path.length > 0 || findings.length > 0) continue;
        const isDefined = isReservedGroup(loaded.id.group) || options.crds.find(groupKind(loaded.id)) !== undefined;
        if (settings.hasOtherCatalogues && !isDefined && !options.crds.entryOf(loaded.written)) continue;
        const checked = withAskers(checkObject(rules, loaded, options), placeOf);
        if (checked.verdict?.findings.some(({ isFailure }) => isFailure)) continue;
        found.push({ fileIndex, start: shift + document.start, end: shift + document.end, checked });
      }
    }
    return found;
  };
}
