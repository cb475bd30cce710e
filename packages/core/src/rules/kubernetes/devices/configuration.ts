// What claims and classes pass on to a driver.
import { isObject, type Json } from '../../../object/json.js';
import { typeName } from '../../../object/show.js';
import { stringifyJson } from '../../../object/stringify.js';
import type { resource } from '../../../release/types.js';
import { all, type Check, each, evenIfAbsent, maxItems, maxLength, required, shape } from '../checks/index.js';
import { driverName } from './names.js';

const maxJsonLength = maxLength(10 * 1024);

const parameters: Check<Json> = evenIfAbsent<Json>((value, site) => {
  if (value === undefined) site.required('the required field "parameters" is missing; {} stands for none');
  else if (isObject(value)) maxJsonLength(stringifyJson(value), site);
  else site.invalid(`the value is ${typeName(value)}, but must be a map`);
});

export const configurations: Check<resource.DeviceClassConfiguration[]> = all(
  maxItems(32),
  each(shape({ opaque: required(shape({ driver: required(driverName), parameters })) })),
);
