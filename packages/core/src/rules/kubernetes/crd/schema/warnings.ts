// What the server accepts in a schema with a warning.

import { show } from '../../../../object/show.js';
import { isKnownFormat } from '../../custom/formats.js';
import { itemsOf, type SchemaNode } from './nodes.js';

export interface SchemaWarning {
  keyword: string;
  /** An update is not warned of a topic that the stored CRD raises anywhere. */
  topic: string;
  message: string;
}

export function warningsOf(node: SchemaNode): SchemaWarning[] {
  return [...ofFormat(node), ...ofSet(node)];
}

function ofFormat({ schema: { type = '', format }, site: { release } }: SchemaNode): SchemaWarning[] {
  if (format === undefined || isKnownFormat(type, format, release)) return [];
  if (!release.has(type === 'string' ? 'warnsOfUnknownFormats' : 'warnsOfFormatsOfAllTypes')) return [];
  const scope = type === '' || type === 'string' ? '' : ` for the type ${type}`;
  const message = `the API server does not know the format ${show(format)}${scope}, and will not check it`;
  return [{ keyword: 'format', topic: `format ${format}`, message }];
}

function ofSet({ schema, site: { release } }: SchemaNode): SchemaWarning[] {
  const type = schema['x-kubernetes-list-type'] === 'set' && itemsOf(schema)?.type;
  if ((type !== 'object' && type !== 'array') || !release.has('warnsOfSetsOfCollections')) return [];
  const message = `neither server-side apply nor a CEL rule can handle a set of ${type}s; use "atomic"${type === 'object' ? ' or "map"' : ''}`;
  return [{ keyword: 'x-kubernetes-list-type', topic: `set ${type}`, message }];
}
