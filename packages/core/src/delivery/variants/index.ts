// A template may compute with a placeholder, or test it. So a chart whose values have some is rendered with other values
// too, and what differs is marked as not known.
import type { ManifestFile } from '../../manifest/file.js';
import { ReadFault } from '../../manifest/read-fault.js';
import { splitDocuments } from '../../manifest/split.js';
import { joined, type Unknowns } from '../../manifest/unknowns.js';
import { canonicalJson, isObject, type Json } from '../../object/json.js';
import type { Built, ChartBuild } from '../builds.js';
import { textOf, withText } from '../rewrite.js';
import { Comparison, paired } from './comparison.js';
import { type Filling, filledBuild, fillingsFor } from './stand-ins.js';

const TESTED = 'the chart tests a value that is not known, and this may depend on it';
const UNTRIED: Unknowns = { mayBeCompleted: 'it may depend on a value that is not known', mayBeRewritten: true };

interface Variant {
  fill: Filling;
  /** By the paths of their templates. */
  documents: Map<string, Json[]>;
}

export async function renderAroundUnknowns(
  build: ChartBuild,
  render: (build: ChartBuild) => Promise<Built>,
  readTemplates: () => readonly string[],
): Promise<Built> {
  const built = await render(build);
  const fillings = built.files.length > 0 ? fillingsFor(build, readTemplates) : [];
  if (fillings.length === 0) return built;
  const renders = await Promise.all(fillings.map((fill) => render(filledBuild(build, fill))));
  const [first, ...rest] = fillings.map((fill, index): Variant | undefined => {
    const { files = [], failures = [] } = renders[index] ?? {};
    // The chart refuses these values, so the cluster has others.
    if (files.length === 0 && failures.some(({ isRendered }) => !isRendered)) return undefined;
    return { fill, documents: new Map(files.map((file) => [file.path, documentsOf(file).map(({ value }) => value)])) };
  });
  if (!first)
    return { ...built, files: built.files.map((file) => ({ ...file, unknowns: joined(file.unknowns, UNTRIED) })) };

  const variants = [first, ...rest.filter((variant) => variant !== undefined)];
  const counts = new Map(built.files.map((file) => [file.path, documentsOf(file).length]));
  const isPartial = variants.some(({ documents }) =>
    [...documents].some(([path, { length }]) => length > (counts.get(path) ?? 0)),
  );
  const files = built.files.flatMap((file) => settled(file, variants, build.release));
  return { ...built, files: isPartial ? files.map((file) => ({ ...file, isPartial })) : files };
}

/** If anything in it differs, there is a file for each object, since what is not known is told of a whole file. */
function settled(file: ManifestFile, variants: readonly Variant[], release: string): ManifestFile[] {
  const own = documentsOf(file);
  const values = own.map(({ value }) => value);
  const pairs = variants.map(({ fill, documents }) => ({
    fill,
    ...paired(values, documents.get(file.path) ?? [], fill),
  }));
  const parts = own.map(({ text, value }, index): { text: string; unknowns?: Unknowns } => {
    if (!isObject(value)) return { text };
    const comparison = new Comparison(release);
    const twins = pairs.map(({ fill, partners }) => ({ fill, value: partners[index] }));
    const result = comparison.settled(value, twins);
    const { placeholders, conditionalFields, mayGrow } = comparison;
    const isChanged = isObject(result) && canonicalJson(result) !== canonicalJson(value);
    const unknowns = joined(
      isChanged ? { isPlaceholder: (name): boolean => placeholders.has(name) } : {},
      mayGrow || conditionalFields.length > 0 ? { mayBeCompleted: TESTED, conditionalFields } : {},
    );
    return { text: isChanged ? textOf(result) : text, unknowns };
  });
  if (parts.every(({ unknowns }) => !unknowns)) return [file];
  return parts.map(({ text, unknowns }) => ({ ...withText(file, text), unknowns: joined(unknowns, file.unknowns) }));
}

function documentsOf({ source }: ManifestFile): { text: string; value: Json }[] {
  return [...splitDocuments(source)].flatMap((document) => {
    const content = document.take();
    const value = content instanceof ReadFault ? document.text : content.value;
    return value === null ? [] : { text: document.text, value };
  });
}
