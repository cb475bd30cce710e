// The ConfigMaps and Secrets that a kustomization generates.
import type { ManifestFile } from '../../manifest/file.js';
import { isInside } from '../../manifest/offsets.js';
import { splitDocuments } from '../../manifest/split.js';
import { isOfKey, Written } from '../../manifest/written.js';
import { NOTHING, option, optionText, textOf } from './editing.js';
import { type Folder, inputsOf, placeIn } from './folder.js';
import { changed, namedBy, resourceOf, type Step } from './resource.js';
import { withPairs } from './transformers.js';

type Pair = [key: string, value: Written];

const ENV_LINE = /^[ \t]*([^#=\s][^=\r\n]*)=(.*)$/dgm;

/** @param defaults are the kustomization's `generatorOptions` */
export function generatorStep(
  kind: 'ConfigMap' | 'Secret',
  config: Written,
  defaults: Written,
  folder: Folder,
  inherited: readonly string[],
): Step {
  const inputs = [...inherited];
  const open = (path: string): ManifestFile[] => {
    const file = folder.fileAt(path);
    if (file) inputs.push(...inputsOf(file));
    return file ? [file] : [];
  };
  const pairs = [
    ...[...option(config, 'envs').items(), option(config, 'env')].flatMap(({ value }) =>
      open(textOf(value)).flatMap(pairsOfEnvFile),
    ),
    ...option(config, 'literals').items().map(pairOfLiteral),
    ...option(config, 'files')
      .items()
      .flatMap((entry) => {
        const [, key, path = ''] = /^(?:([^=]*)=)?(.*)$/s.exec(textOf(entry.value)) ?? [];
        return open(path).map((file): Pair => [key ?? path.replace(/.*\//, ''), contentOf(file, entry)]);
      }),
  ];
  const data = config
    .as({})
    .with(Object.fromEntries(pairs.map(([key, value]) => [key, kind === 'Secret' ? encoded(value) : value])));
  const generated = headOf(kind, config, option(config, 'options'), defaults).with({ data });
  const behavior = optionText(config, 'behavior');
  return (resources) => {
    const old = behavior === 'merge' || behavior === 'replace' ? namedBy(generated, resources) : undefined;
    if (!old) return [...resources, { ...resourceOf(generated, inputs), isGenerated: true }];
    const both = (...path: string[]): Written => withPairs(old.written.at(...path), generated.at(...path));
    const metadata = old.written
      .at('metadata')
      .with({ labels: both('metadata', 'labels'), annotations: both('metadata', 'annotations') });
    const written = generated.with({ metadata, data: behavior === 'merge' ? both('data') : data });
    return resources.map((one) => (one === old ? { ...changed(old, written, inputs), isGenerated: true } : one));
  };
}

function headOf(kind: string, config: Written, options: Written, defaults: Written): Written {
  const named = (field: string): Written =>
    option(config, field).value === undefined ? config.at('metadata', field) : option(config, field);
  const pairsOf = (map: string): Written => withPairs(option(defaults, map), option(options, map));
  return config.as({ apiVersion: 'v1', kind }).with({
    metadata: config.as({}).with({
      name: named('name'),
      namespace: named('namespace'),
      labels: pairsOf('labels'),
      annotations: pairsOf('annotations'),
    }),
    type: kind === 'Secret' ? option(config, 'type') : NOTHING,
  });
}

function pairOfLiteral(entry: Written): Pair {
  const [, key = '', value = ''] = /^([^=]*)=(.*)$/s.exec(textOf(entry.value)) ?? [];
  const text = value.replace(/^(["'])(.*)\1$/s, '$2');
  // YAML in a literal of several lines starts after the key, so its lines are not those of a block.
  const isOneLine = !text.includes('\n');
  return [key, new Written(text, (field) => (isOneLine || !isInside(field[0]) ? entry.placeOf([]) : undefined))];
}

function pairsOfEnvFile({ source }: ManifestFile): Pair[] {
  return Array.from(source.text.matchAll(ENV_LINE), ({ 1: key = '', 2: value = '', indices }) => [
    key,
    new Written(value, () => placeIn(source, indices?.[1]?.[0] ?? 0)),
  ]);
}

/** The key is written where the file is named. */
function contentOf({ source }: ManifestFile, entry: Written): Written {
  let documents: Written[] | undefined;
  return new Written(source.text, (field) => {
    const [step, ...rest] = field;
    if (!isInside(step)) return isOfKey(field) || field.length === 0 ? entry.placeOf([]) : undefined;
    documents ??= Array.from(splitDocuments(source), (document) => Written.in(document, undefined));
    return documents[step.document]?.placeOf(rest);
  });
}

function encoded({ value, placeOf }: Written): Written {
  return new Written(Buffer.from(textOf(value)).toString('base64'), placeOf);
}
