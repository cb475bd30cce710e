// Runs an item of a list of generators: the one that it names, and then its selector.
import { isObject, objectAt } from '../../../object/json.js';
import { listed, show } from '../../../object/show.js';
import { didYouMean } from '../../../object/suggest.js';
import { renderFailed } from '../../../rules/rendering.js';
import { Field } from '../spec/field.js';
import { generateClusters } from './clusters.js';
import { generateMatrix, generateMerge } from './combinations.js';
import { checkCount, type Generating, type Generator } from './generating.js';
import { generateFromGit } from './git.js';
import { Halt } from './halt.js';
import { generateList } from './list.js';
import { flattened, type Row } from './parameters.js';
import { meetsAll, requirementsOf } from './selectors.js';
import { checkForClusterTags } from './templates.js';

const GENERATORS = new Map<string, Generator>([
  ['list', generateList],
  ['clusters', generateClusters],
  ['git', generateFromGit],
  ['matrix', generateMatrix],
  ['merge', generateMerge],
]);
/** These ask a service or the cluster. */
const REMOTE_GENERATORS = ['scmProvider', 'pullRequest', 'clusterDecisionResource', 'plugin'];
const KINDS = [...GENERATORS.keys(), ...REMOTE_GENERATORS];

/** At the top, an item may name several. @throws Halt */
export function kindsIn(item: Field): string[] {
  const keys = Object.keys(objectAt(item.value)).filter((key) => key !== 'selector');
  const kinds = keys.filter((key) => KINDS.includes(key) && item.at(key).isSet);
  if (kinds.length > 0) return kinds;
  const [key] = keys;
  if (key === undefined || KINDS.includes(key))
    throw new Halt(item.refusal(renderFailed, 'this names no generator; one with no options is written with "{}"'));
  const hint = didYouMean(key, KINDS);
  const message = `${show(key)} is no generator that Keelguard knows${hint}`;
  throw new Halt(hint ? item.at(key).refusal(renderFailed, message) : item.at(key).unfollowed(message));
}

export async function generateKind(item: Field, kind: string, generating: Generating, outer?: Row): Promise<Row[]> {
  const generator = GENERATORS.get(kind);
  const written = item.at(kind);
  if (!generator)
    throw new Halt(written.unfollowed(`a ${kind} generator asks a service, so its Applications are not known`));
  const requirements = requirementsOf(item.at('selector'), generating.deliverer);
  const options = outer
    ? new Field(await generating.templates.fill(written, outer, isGeneratorValues), written.path)
    : written;
  if (outer) checkForClusterTags(options.written, outer, written);
  const rows = await generator(options, generating);
  checkCount(rows.length, written);
  if (requirements.length === 0) return rows;
  const labelsOf = ({ parameters }: Row): Record<string, unknown> =>
    Object.fromEntries(flattened(parameters).map(([key, { value }]) => [key, value]));
  return rows.filter((row) => meetsAll(labelsOf(row), requirements));
}

export async function generateNested(item: Field, generating: Generating, outer?: Row): Promise<Row[]> {
  const [kind = '', ...more] = kindsIn(item);
  if (more.length > 0)
    throw new Halt(
      item.refusal(renderFailed, `expected one generator, but found ${listed([kind, ...more])}; start each with "-"`),
    );
  return generateKind(item, kind, generating, outer);
}

function isGeneratorValues(key: string, parent: Field): boolean {
  return key === 'values' && isObject(parent.at(key).value) && ['git', 'clusters'].includes(String(parent.path.at(-1)));
}
