// What an ApplicationSet delivers: its Applications, which are then followed like any other.

import type { InputFinding } from '../../../manifest/read.js';
import { allOf } from '../../../object/attempt.js';
import { formatPath } from '../../../object/field-path.js';
import { isObject, type Json, listAt, stringAt } from '../../../object/json.js';
import { distinctBy, groupBy } from '../../../object/maps.js';
import { show } from '../../../object/show.js';
import { badVariable } from '../../../rules/gitops.js';
import type { Tool } from '../../tool.js';
import { sourcesOf } from '../application/sources.js';
import { fixedFolderOf } from '../files/globs.js';
import { Field } from '../spec/field.js';
import { renderAwaited } from './awaited.js';
import { fileOf, type Generated, generateApplication } from './generated.js';
import { checkCount, type Generating } from './generating.js';
import { generateKind, generateNested, kindsIn } from './generators.js';
import { unlessHalted } from './halt.js';
import type { Row } from './parameters.js';
import { Templates } from './templates.js';

export const applicationSet: Tool = {
  group: 'argoproj.io',
  kind: 'ApplicationSet',

  pathsOf({ object, written }) {
    const own = sourcesOf(new Field(written).at('spec', 'template', 'spec')).map((source) => source.at('path').text);
    return [...own, ...listAt(object, 'spec', 'generators').flatMap((one) => patternsIn(one))].flatMap(
      (path) => fixedFolderOf(path) || [],
    );
  },

  async follow(deliverer, surroundings) {
    const spec = new Field(deliverer.written).at('spec');
    const findings: InputFinding[] = [];
    const templates = new Templates(spec, surroundings.builder, findings);
    const generating: Generating = {
      ...surroundings,
      deliverer,
      templates,
      findings,
      inputs: [],
      uses: [],
      generate: generateNested,
    };
    const generated = (await unlessHalted(generateAll(spec, generating), findings)) ?? [];
    const files = withDistinctNames(generated, spec.at('template', 'metadata', 'name'), findings).map((one) =>
      fileOf(one, deliverer),
    );
    const isWhole = !findings.some(({ isNotRendered }) => isNotRendered);
    const own = { files, inputs: generating.inputs, uses: generating.uses, findings: inOrder(findings) };
    if (isWhole) return [own];
    const known = generated.map(({ application }) => application);
    const awaited = await renderAwaited(spec, known, folderPatternsIn(spec), generating);
    // A check of only those files must still tell why they were not followed.
    return [{ ...own, inputs: [...own.inputs, ...awaited.flatMap(({ inputs = [] }) => inputs)] }, ...awaited];
  },
};

/** None if a parameter `path` may also come from elsewhere. */
function folderPatternsIn(spec: Field): string[] {
  const generators = listAt(spec.value, 'generators');
  const patterns = generators.map((one) => patternsIn(one, ['directories']));
  const isOnlyOrigin = patterns.every(
    (own, index) => own.length > 0 && own.length === patternsIn(generators[index] ?? null).length,
  );
  return isOnlyOrigin ? patterns.flat() : [];
}

function patternsIn(generator: Json, keys = ['directories', 'files']): string[] {
  if (!isObject(generator)) return [];
  const nested = ['matrix', 'merge'].flatMap((kind) => listAt(generator, kind, 'generators'));
  const items = keys.flatMap((key) => listAt(generator, 'git', key));
  return [...items.map((item) => stringAt(item, 'path')), ...nested.flatMap((one) => patternsIn(one, keys))];
}

async function generateAll(spec: Field, generating: Generating): Promise<Generated[]> {
  const { findings } = generating;
  const rowsOf = async (item: Field): Promise<{ own: Field; row: Row }[]> => {
    const found = kindsIn(item).map(async (kind) =>
      (await generateKind(item, kind, generating)).map((row) => ({ own: item.at(kind, 'template'), row })),
    );
    return (await allOf(found)).flat();
  };
  const found = await allOf(
    spec
      .at('generators')
      .items()
      .map((item) => unlessHalted(rowsOf(item), findings)),
  );
  const rows = found.flatMap((some) => some ?? []);
  checkCount(rows.length, spec.at('generators'));
  const applications = rows.map(({ own, row }) =>
    unlessHalted(generateApplication(spec, own, row, generating), findings),
  );
  return (await allOf(applications)).flatMap((one) => one ?? []);
}

/** Argo CD creates none of those that share a name. One is kept all the same, so that what it delivers is judged. */
function withDistinctNames(generated: readonly Generated[], field: Field, findings: InputFinding[]): Generated[] {
  const byName = groupBy(generated, ({ application }) => stringAt(application.value, 'metadata', 'name'));
  return [...byName].flatMap(([name, same]) => {
    const certain = same.filter(({ row }) => row.doubt === undefined && !row.isBareCluster);
    const named = new Field((same.at(-1) as Generated).application.at('metadata', 'name'), field.path);
    if (name === '') {
      findings.push({
        ...named.refusal(badVariable, 'an Application gets no name'),
        isUncertain: certain.length === 0,
      });
      return [];
    }
    const message = `${same.length} Applications get the name ${show(name)}; put a parameter in it that tells them apart`;
    if (same.length > 1) findings.push({ ...named.fault(badVariable, message), isUncertain: certain.length < 2 });
    return certain[0] ?? same[0] ?? [];
  });
}

/** Many rows meet the same fault, and in an order that depends on Helm. */
function inOrder(findings: readonly InputFinding[]): InputFinding[] {
  const keyOf = ({ field, message }: InputFinding): string => `${formatPath(field)} ${message}`;
  const certainFirst = findings.toSorted((a, b) => Number(a.isUncertain ?? false) - Number(b.isUncertain ?? false));
  return distinctBy(certainFirst, keyOf).sort((a, b) => (keyOf(a) < keyOf(b) ? -1 : 1));
}
