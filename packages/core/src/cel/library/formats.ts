// `format.dns1123Label().validate(text)` and its like. The complaints are in our words, not the server's.

import type { NameCheck } from '../../object/names.js';
import { NAMED_FORMATS } from '../declarations/named-formats.js';
import { PlainList } from '../runtime/collections.js';
import { lengthOf } from '../runtime/text.js';
import { NONE, type Opaque, Optional } from '../runtime/values.js';
import { chargedIf, define, type Implementation, matchingCost } from './define.js';
import { isUrl } from './urls.js';

export interface NamedFormat extends Opaque {
  readonly kind: 'kubernetes.NamedFormat';
  readonly problemOf: NameCheck;
  readonly weight: number;
}

export function formats(): Implementation[] {
  const byName = new Map<string, NamedFormat>(
    Object.entries(NAMED_FORMATS).map(([name, [problemOf, weight]]) => [
      name,
      { kind: 'kubernetes.NamedFormat', identity: name, problemOf, weight },
    ]),
  );
  return [
    ...[...byName].map(([name, format]) => define(`format.${name}`, [], () => format)),
    define('format.named', ['string'], ([name]) => new Optional(byName.get(name))),
    define(
      'validate',
      ['kubernetes.NamedFormat', 'string'],
      ([{ identity, problemOf }, text], state) => {
        const problem = problemOf(text) ?? (identity === 'uri' && !isUrl(text, state) && 'has a ":" within its host');
        return problem ? new Optional(new PlainList([`the value ${problem}`])) : NONE;
      },
      chargedIf('celChargesFormats', ([{ weight }, text]) => matchingCost(lengthOf(text), weight)),
    ),
  ];
}
