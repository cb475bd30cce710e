import { show } from '../../../object/show.js';
import type { core } from '../../../release/types.js';
import { type Check, shape } from '../checks/index.js';
import { checkSize, dataKeys, refuseNewData, sizeOf, staysImmutable } from './data.js';

const keysDiffer: Check<core.ConfigMap> = ({ data = {}, binaryData }, site) => {
  for (const key of Object.keys(binaryData ?? {}))
    if (Object.hasOwn(data, key))
      site.at('data', { key }).invalid(`the key ${show(key)} is in binaryData too; keep one of them`);
};

const fits: Check<core.ConfigMap> = ({ data, binaryData }, site) =>
  checkSize(sizeOf(data, 'utf8') + sizeOf(binaryData, 'base64'), site.at(data ? 'data' : 'binaryData'));

const keepsImmutableData: Check<core.ConfigMap> = ({ data = {}, binaryData = {} }, site, old) => {
  if (!old?.immutable) return;
  refuseNewData(data, old.data ?? {}, 'utf8', (key) => site.at('data', { key }));
  refuseNewData(binaryData, old.binaryData ?? {}, 'base64', (key) => site.at('binaryData', { key }));
};

export const configMap: Check<core.ConfigMap> = shape(
  { data: dataKeys, binaryData: dataKeys },
  keysDiffer,
  fits,
  staysImmutable,
  keepsImmutableData,
);
