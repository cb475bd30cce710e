// A check of files as a repository lays them out, with no disk.
import { withClusterPolicies } from '../src/config/policies.js';
import { parseSelector } from '../src/labels/selector.js';
import { Source } from '../src/manifest/source.js';
import { renderStream } from '../src/manifest/stream.js';
import { toReport } from '../src/report/json.js';
import { checkFiles } from '../src/workflows/check/check-files.js';
import { toFiles, toInput } from '../src/workflows/library-input.js';

/** By its path, a file is text, objects, or `objects` with other fields of a ManifestFile. */
function filesOf(layout) {
  return Object.entries(layout).map(([path, content]) => {
    const { objects, ...rest } = content.objects ? content : { objects: content };
    const text = typeof objects === 'string' ? objects : renderStream(objects);
    return { source: new Source(path, text), path, real: `/${path}`, named: false, ...rest };
  });
}

export function resultOfLaidOut(layout, { config, policies, existing, base, selector, inCluster, ...rest } = {}) {
  const input = toInput([], { config, policies });
  return checkFiles({
    ...input,
    config: inCluster ? withClusterPolicies(input.config, inCluster) : input.config,
    files: filesOf(layout),
    base: base && filesOf(base),
    existing: existing && toFiles(existing, 'existing'),
    selector: selector && parseSelector(selector),
    ...rest,
  });
}

/** The findings, each with the file of its object. */
export function checkLaidOut(layout, options) {
  const { objects } = toReport(resultOfLaidOut(layout, options));
  return objects.flatMap(({ file, findings }) => findings.map((finding) => ({ file, ...finding })));
}
