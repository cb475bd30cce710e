import { Inventory } from '../src/delivery/clusters/inventory.js';
import { declaredIn } from '../src/delivery/declared.js';
import { Source } from '../src/manifest/source.js';

const fileOf = (path, text) => ({ source: new Source(path, text), path, named: true });

export const declared = (kind, spec, apiVersion = 'v1', name = 'web') =>
  declaredIn(fileOf('object.yaml', JSON.stringify({ apiVersion, kind, metadata: { name }, spec })))[0];

export const lookupsOf = (...objects) =>
  new Inventory(objects.map((object) => fileOf('other.yaml', JSON.stringify(object))));

/** A tree of these texts, by their paths. */
export function treeOf(files, links = []) {
  const below = (folder) => Object.keys(files).filter((path) => folder === '' || path.startsWith(`${folder}/`));
  return {
    top: '/',
    kindAt: (path) => (path in files ? 'file' : below(path).length > 0 ? 'folder' : undefined),
    namesIn: (folder) =>
      [...new Set(below(folder).map((path) => path.slice(folder ? folder.length + 1 : 0).split('/')[0]))].sort(),
    read: (path) => fileOf(path, files[path]),
    nameOf: (path) => ({ file: path, path, real: `/${path}` }),
    isLink: (path) => links.includes(path),
  } as const;
}
