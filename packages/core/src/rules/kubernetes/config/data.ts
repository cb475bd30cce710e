// What a ConfigMap and a Secret have in common. No message shows a value.
import { show } from '../../../object/show.js';
import { type Check, dataKey, eachEntry, type Site } from '../checks/index.js';
import { subjects } from '../subjects.js';

export type Data = Record<string, string>;
export type Encoding = 'utf8' | 'base64';

const MAX_BYTES = 1024 * 1024;
const REMEDY = 'restore it, or create an object with another name';

export const dataKeys: Check<Data> = eachEntry({ key: dataKey });

export function sizeOf(data: Data | undefined, encoding: Encoding): number {
  let size = 0;
  for (const value of Object.values(data ?? {}))
    size += Buffer.byteLength(encoding === 'base64' ? value.replace(/[\r\n]/g, '') : value, encoding);
  return size;
}

export function checkSize(size: number, site: Site): void {
  if (size > MAX_BYTES)
    site.tooLong(
      `the values have ${size} bytes in all, but at most ${MAX_BYTES} (1 MiB) are allowed; split the object`,
    );
}

export const staysImmutable: Check<{ immutable?: boolean }> = ({ immutable }, site, old) => {
  if (old?.immutable && !immutable)
    site
      .at('immutable')
      .about(subjects.immutable)
      .forbidden(`the existing object has "immutable: true", which cannot be undone; ${REMEDY}`);
};

/** For the data of an object that was stored as immutable. */
export function refuseNewData(now: Data, old: Data, encoding: Encoding, siteOf: (key: string) => Site): void {
  for (const key of new Set([...Object.keys(now), ...Object.keys(old)])) {
    const [value, oldValue] = [now, old].map((data) =>
      Object.hasOwn(data, key) ? Buffer.from(data[key] ?? '', encoding) : undefined,
    );
    if (value && oldValue?.equals(value)) continue;
    const change = value && oldValue ? 'has another value' : value ? 'is new' : 'is gone';
    siteOf(key)
      .about(subjects.immutable)
      .forbidden(`the key ${show(key)} ${change}, but the existing object has "immutable: true"; ${REMEDY}`);
  }
}
