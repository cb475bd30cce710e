// The catalogue that comes with Keelguard. A check of built-in kinds never asks it, and so never loads its data.
import { bundledEntry, bundledTypes } from './bundled-entries.js';
import type { Catalogue } from './catalogue.js';

export const bundledCatalogue: Catalogue = {
  isBundled: true,
  find: (apiVersion, kind) => bundledEntry(apiVersion, kind),
  typesIn: (group) => bundledTypes().get(group) ?? [],
  groups: () => bundledTypes().keys(),
};
