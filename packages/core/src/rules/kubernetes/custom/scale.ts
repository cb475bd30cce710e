// The fields that a CRD names for its scale subresource.
import { type Finding, invalid } from '../../../object/finding.js';
import { isInt32, isObject, type Json, stringAt } from '../../../object/json.js';
import { show } from '../../../object/show.js';

const REPLICAS = {
  accepts: (value: Json) => isInt32(value) && value >= 0,
  demand: 'a count of replicas must be from 0 to 2147483647',
};
const SETTINGS = Object.entries({
  specReplicasPath: REPLICAS,
  statusReplicasPath: REPLICAS,
  labelSelectorPath: {
    accepts: (value: Json) => typeof value === 'string',
    demand: 'the selector of a scale must be a string',
  },
});

export function checkScale(object: Json, scale: Json | undefined): Finding[] {
  if (scale === undefined) return [];
  return SETTINGS.flatMap(([setting, { accepts, demand }]) => {
    const path = stringAt(scale, setting).split('.').slice(1);
    let value: Json | undefined = path.length > 0 ? object : undefined;
    for (const [depth, key] of path.entries()) {
      // A null on the way is as good as nothing, but one at the end is not.
      if (value === undefined || value === null) return [];
      if (!isObject(value))
        return [
          invalid(
            path.slice(0, depth),
            `the value is ${show(value)}, but must be a map, since the CRD scales by its ${show(key)}`,
          ),
        ];
      value = Object.hasOwn(value, key) ? value[key] : undefined;
    }
    return value === undefined || accepts(value) ? [] : [invalid(path, `the value is ${show(value)}, but ${demand}`)];
  });
}
