import type { Catalogue } from './catalogue.js';

export const bundledCatalogue: Catalogue = { find: () => undefined };
