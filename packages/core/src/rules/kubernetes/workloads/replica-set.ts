// ReplicaSets, their forerunner, and the revisions that controllers keep.
import { isObject } from '../../../object/json.js';
import { typeName } from '../../../object/show.js';
import type { apps, core } from '../../../release/types.js';
import {
  about,
  all,
  type Check,
  evenIfAbsent,
  immutable,
  nonNegative,
  onCreate,
  required,
  shape,
} from '../checks/index.js';
import { subjects } from '../subjects.js';
import { checkMeets, selectsItsPods } from './selector.js';
import { namesPods, servingTemplate } from './template.js';

const counts = { replicas: nonNegative, minReadySeconds: nonNegative };

export const replicaSet: Check<apps.ReplicaSet> = shape({
  metadata: namesPods,
  spec: shape({ ...counts, template: servingTemplate }, selectsItsPods),
});

const controllerSpec: Check<core.ReplicationControllerSpec> = shape(
  {
    ...counts,
    selector: about(subjects.selector, required(undefined, 'set it, or give the template labels')),
    template: required(servingTemplate),
  },
  ({ selector = {}, template }, site) => {
    // This selector's syntax is not checked: a term that is no label cannot be met.
    const terms = Object.entries(selector).map(([key, value]) => ({ key, operator: 'In' as const, values: [value] }));
    if (template) checkMeets(terms, template.metadata.labels, site);
  },
);

export const replicationController: Check<core.ReplicationController> = shape({
  metadata: namesPods,
  spec: controllerSpec,
});

export const controllerRevision: Check<apps.ControllerRevision> = shape({
  revision: nonNegative,
  data: all(
    onCreate(
      evenIfAbsent((data, site) => {
        if (data === undefined) site.required('the required field "data" is missing');
        else if (site.release.has('validatesRevisionData') && !isObject(data))
          site.required(`the data is ${typeName(data)}, but must be a map`);
      }),
    ),
    immutable,
  ),
});
