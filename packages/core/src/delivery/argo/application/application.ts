// What an Application delivers: the objects of each of its sources, as Argo CD would sync them.
import { listAt } from '../../../object/json.js';
import type { Declared } from '../../declared.js';
import type { Tool } from '../../tool.js';
import { Field } from '../spec/field.js';
import { destinationOf, findDestinationFaults } from './destination.js';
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
    if (findings.length > 0) return [{ findings }];
    const following = { ...surroundings, deliverer };
    const outcomes = await Promise.all(sourcesOf(spec).map((source) => followSource(source, spec, following)));
    const syncing = {
      namespace: spec.at('destination', 'namespace'),
      options: listAt(spec.value, 'syncPolicy', 'syncOptions'),
    };
    const destination = destinationOf(spec.at('destination'), surroundings);
    return asSynced(outcomes, syncing).map((outcome) => ({ ...outcome, destination }));
  },

  inspect(deliverer, cluster) {
    const spec = specOf(deliverer);
    return [
      ...findProjectFaults(spec.at('project'), deliverer, cluster),
      ...findDestinationFaults(spec.at('destination')),
    ];
  },
};

function specOf({ written }: Declared): Field {
  return new Field(written).at('spec');
}
