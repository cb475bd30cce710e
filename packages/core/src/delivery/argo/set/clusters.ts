// The cluster generator, as far as the clusters' Secrets are at hand.

import { Written } from '../../../manifest/written.js';
import { allOf } from '../../../object/attempt.js';
import { objectAt } from '../../../object/json.js';
import { distinctBy } from '../../../object/maps.js';
import { isLocal, LOCAL_CLUSTER, type RegisteredCluster, registeredClusters } from '../spec/cluster-secrets.js';
import type { Field } from '../spec/field.js';
import { mapOf } from '../spec/merge.js';
import { type Generating, withValues } from './generating.js';
import { Halt, unlessHalted } from './halt.js';
import { flattened, normalized, type Row } from './parameters.js';
import { meetsAll, requirementsOf } from './selectors.js';

export async function generateClusters(options: Field, generating: Generating): Promise<Row[]> {
  const requirements = requirementsOf(options.at('selector'), generating.deliverer);
  const registered = registeredClusters(generating);
  const clusters = distinctBy(
    registered.filter(({ secret }) => meetsAll(objectAt(secret.object, 'metadata', 'labels'), requirements)),
    ({ name }) => name,
  );
  generating.uses.push(...clusters.map(({ secret }) => secret));
  const bare = clusters.map((cluster) => rowOf(cluster, generating.templates.isGo));
  // With no Secret, the local cluster has no labels, and any selector leaves it out.
  if (requirements.length === 0 && !clusters.some(({ server }) => isLocal(server))) {
    const parameters = new Written({ ...LOCAL_CLUSTER, nameNormalized: LOCAL_CLUSTER.name, project: '' });
    bare.push({ parameters, inputs: [], isBareCluster: true });
  }
  if (bare.length === 0 && !(generating.isOverride && registered.length > 0))
    throw new Halt(options.unfollowed('it selects no cluster whose Secret is at hand; supply those with --existing'));

  const filled = await allOf(
    bare.map((row) => unlessHalted(withValues(row, options, generating), generating.findings)),
  );
  const rows = filled.flatMap((row) => row ?? []);
  if (!options.at('flatList').isOn) return rows;
  const parameters = mapOf([['clusters', Written.list(rows.map((row) => row.parameters))]]);
  return [{ parameters, inputs: [], isBareCluster: rows.some((row) => row.isBareCluster) }];
}

function rowOf({ secret, name, server, project }: RegisteredCluster, isGo: boolean): Row {
  const maps = ['annotations', 'labels'].filter(
    (key) => Object.keys(objectAt(secret.object, 'metadata', key)).length > 0,
  );
  const metadata = mapOf(maps.map((key) => [key, secret.written.at('metadata', key)]));
  const members = isGo ? { metadata } : Object.fromEntries(flattened(metadata, 'metadata.'));
  return {
    parameters: new Written({ name, nameNormalized: normalized(name), server, project }).with(members),
    inputs: [],
  };
}
