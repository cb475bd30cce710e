// What an Application delivers: the objects of each of its sources, as Argo CD would sync them.
import { listAt } from '../../../object/json.js';
import type { Declared } from '../../declared.js';
import type { Outcome, Tool } from '../../tool.js';
import { Field } from '../spec/field.js';
import type { Following } from '../spec/repository.js';
import { destinationOf, findDestinationFaults } from './destination.js';
import { findOptionFaults } from './options.js';
import { findProjectFaults } from './project.js';
import { followSource } from './source.js';
import { findSourceFaults, sourcesOf } from './sources.js';
import { asSynced } from './synced.js';

export const application: Tool = {
  group: 'argoproj.io',
  kind: 'Application',

  pathsOf: (deliverer) => sourcesOf(specOf(deliverer)).flatMap((source) => source.at('path').text || []),

  async follow(deliverer, surroundings) {
    const spec = specOf(deliverer);
    const findings = findSourceFaults(spec);
    if (findings.length > 0) {
      // A misspelt key is the cause of the one that is missing.
      const causes = sourcesOf(spec).flatMap((source) => findOptionFaults(source, deliverer));
      return [{ findings: causes.length > 0 ? causes : findings }];
    }
    const following = { ...surroundings, deliverer };
    const outcomes = await Promise.all(sourcesOf(spec).map((source) => followIfSound(source, spec, following)));
    const destination = destinationOf(spec.at('destination'), surroundings);
    return asSynced(outcomes, spec).map((outcome) => ({ ...outcome, destination }));
  },

  standsAlone(deliverer) {
    const sources = sourcesOf(specOf(deliverer)).filter((source) => source.at('path').text || !source.at('ref').text);
    return sources.every((source) => source.at('chart').text || source.at('repoURL').text.startsWith('oci://'));
  },

  appliesServerSide: ({ object }) =>
    listAt(object, 'spec', 'syncPolicy', 'syncOptions').includes('ServerSideApply=true'),

  inspect(deliverer, cluster) {
    const spec = specOf(deliverer);
    return [
      ...findProjectFaults(spec.at('project'), deliverer, cluster),
      ...findDestinationFaults(spec.at('destination')),
    ];
  },
};

/** With a faulty option, the render only tells which files are not to be checked by themselves. */
async function followIfSound(source: Field, spec: Field, following: Following): Promise<Outcome> {
  const findings = findOptionFaults(source, following.deliverer);
  const outcome = await followSource(source, spec, following);
  return findings.length > 0 ? { inputs: outcome.inputs, excluded: outcome.excluded, findings } : outcome;
}

function specOf({ written }: Declared): Field {
  return new Field(written).at('spec');
}
