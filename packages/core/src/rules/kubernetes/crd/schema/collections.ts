// x-kubernetes-list-type and x-kubernetes-map-type, which tell server-side apply how to merge.
import { show } from '../../../../object/show.js';
import { didYouMean } from '../../../../object/suggest.js';
import {
  all,
  byField,
  type Check,
  distinct,
  firstOf,
  oneOf,
  ratcheted,
  required,
  shape,
  when,
} from '../../checks/index.js';
import { itemsOf, propertyNamesOf, propertyOf, type Schema } from './nodes.js';
import { expectType } from './structure.js';

const LIST_TYPE = 'x-kubernetes-list-type';
const MAP_TYPE = 'x-kubernetes-map-type';
const MAP_KEYS = 'x-kubernetes-list-map-keys';

const atomicItems: Check<Schema> = ratcheted((list, site) => {
  const items = itemsOf(list);
  if (items?.type === 'array' && (items[LIST_TYPE] ?? 'atomic') !== 'atomic')
    site.at('items', LIST_TYPE).invalid(`the value is ${show(items[LIST_TYPE])}, but a list in a set must be "atomic"`);
  if (items?.type === 'object' && items[MAP_TYPE] !== 'atomic')
    site.at('items', MAP_TYPE).invalid(`an object in a set needs ${MAP_TYPE}: atomic`);
});

const identifiableItems: Check<Schema> = ratcheted((list, site) => {
  const items = itemsOf(list) ?? {};
  if (items.nullable) site.at('items', 'nullable').forbidden(`the items of a ${list[LIST_TYPE]} cannot be nullable`);
  const requiredNames = new Set(items.required);
  for (const key of list[MAP_KEYS] ?? []) {
    const field = propertyOf(items, key);
    if (!field) continue;
    const here = site.at('items', 'properties', { key });
    if (field.default === undefined && !requiredNames.has(key))
      here.at('default').required(`${show(key)} is a key of the list, so it must be required or have a default`);
    if (field.nullable) here.at('nullable').forbidden(`${show(key)} is a key of the list, so it cannot be nullable`);
  }
});

const keyedItems: Check<Schema> = (list, site) => {
  const items = itemsOf(list) ?? {};
  expectType(items, site.at('items'), 'object', `an item of a list with ${LIST_TYPE}: map`);
  if (items.type !== 'object') return;
  for (const [index, key] of (list[MAP_KEYS] ?? []).entries()) {
    const field = propertyOf(items, key);
    if (!field) {
      const slip = didYouMean(key, propertyNamesOf(items));
      site.at(MAP_KEYS, index).invalid(`the items have no property ${show(key)}${slip}`);
    } else if (field.type === 'array' || field.type === 'object')
      site
        .at('items', 'properties', { key }, 'type')
        .invalid(`the type is ${show(field.type)}, but a key of the list must be a scalar`);
  }
};

const keysNeedMap: Check<Schema> = (list, site) => {
  if (!list[MAP_KEYS]?.length || list[LIST_TYPE] === 'map') return;
  const message = `${MAP_KEYS} needs ${LIST_TYPE}: map`;
  if (list[LIST_TYPE] === undefined) site.at(LIST_TYPE).required(message);
  else site.at(LIST_TYPE).invalid(`the value is ${show(list[LIST_TYPE])}, but ${message}`);
};

const listType: Check<Schema> = firstOf(
  shape({ [LIST_TYPE]: oneOf('atomic', 'set', 'map') }),
  keysNeedMap,
  (schema, site) => expectType(schema, site, 'array', `a schema with ${LIST_TYPE}`),
  byField(LIST_TYPE, {
    set: all(atomicItems, identifiableItems),
    map: shape(
      { [MAP_KEYS]: required(distinct, 'name the fields that identify an item') },
      keyedItems,
      identifiableItems,
    ),
  }),
);

const mapType: Check<Schema> = shape({ [MAP_TYPE]: oneOf('atomic', 'granular') }, (schema, site) =>
  expectType(schema, site, 'object', `a schema with ${MAP_TYPE}`),
);

export const collections: Check<Schema> = all(
  when((schema) => schema[LIST_TYPE] !== undefined || schema[MAP_KEYS]?.length, listType),
  when((schema) => schema[MAP_TYPE] !== undefined, mapType),
);
