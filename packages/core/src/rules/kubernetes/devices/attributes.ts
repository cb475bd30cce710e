// The attributes of a device.
import type { resource } from '../../../release/types.js';
import {
  all,
  type Check,
  each,
  eachEntry,
  exactlyOneOf,
  firstOf,
  matching,
  maxLength,
  shape,
} from '../checks/index.js';
import { attributeName } from './names.js';

const MAX_VALUES = 48;
const LISTS = ['strings', 'ints', 'bools', 'versions'] as const;

const NUMBER = '(?:0|[1-9]\\d*)';
const PRERELEASE = `(?:${NUMBER}|\\d*[a-z-][a-z\\d-]*)`;
const BUILD = '[a-z\\d-]+';
const SEMVER = new RegExp(
  `^${NUMBER}(?:\\.${NUMBER}){2}(?:-${PRERELEASE}(?:\\.${PRERELEASE})*)?(?:\\+${BUILD}(?:\\.${BUILD})*)?$`,
  'i',
);

const text: Check<string> = maxLength(64);
const version: Check<string> = firstOf(text, matching(SEMVER, 'a semantic version, such as 1.2.0'));

const filledLists: Check<resource.DeviceAttribute> = (value, site) => {
  for (const list of LISTS)
    if (value[list]?.length === 0) site.at(list).invalid('the list is empty; give it a value, or remove it');
};

const oneValue: Check<resource.DeviceAttribute> = (value, site) => {
  const takesLists = site.release.has('DRAListTypeAttributes') || listIn(value);
  exactlyOneOf<resource.DeviceAttribute>('string', 'int', 'bool', 'version', ...(takesLists ? LISTS : []))(value, site);
};

const attribute: Check<resource.DeviceAttribute> = shape(
  { string: text, version, strings: each(text), versions: each(version) },
  firstOf(filledLists, oneValue),
);

const fewValues: Check<Record<string, resource.DeviceAttribute>> = (map, site) => {
  const values = Object.values(map);
  const count = values.reduce((sum, value) => sum + (listIn(value)?.length ?? 1), 0);
  if (count > MAX_VALUES && values.some(listIn))
    site.invalid(`the attributes have ${count} values, but at most ${MAX_VALUES} are allowed together`);
};

export const attributes: Check<Record<string, resource.DeviceAttribute>> = all(
  eachEntry({ key: attributeName, value: attribute }),
  fewValues,
);

export function listIn({ strings, ints, bools, versions }: resource.DeviceAttribute): unknown[] | undefined {
  return strings ?? ints ?? bools ?? versions;
}
