// `format.dns1123Label().validate(text)` and its like. The complaints are in our words, not the server's.

import { formatNamed } from '../../object/formats.js';
import { keyProblem, labelValueProblem } from '../../object/label-syntax.js';
import { dnsLabelProblem, dnsSubdomainProblem, letterLabelProblem, type NameCheck } from '../../object/names.js';
import type { FORMAT_NAMES } from '../declarations/kubernetes.js';
import { PlainList } from '../runtime/collections.js';
import { lengthOf } from '../runtime/text.js';
import { NONE, type Opaque, Optional } from '../runtime/values.js';
import { chargedIf, define, type Implementation, matchingCost } from './define.js';

export interface NamedFormat extends Opaque {
  readonly kind: 'kubernetes.NamedFormat';
  readonly problemOf: NameCheck;
  /** The length of the pattern that the server charges for. */
  readonly weight: number;
}

/** A prefix may end in "-". The server then overlooks the character before it, too. */
const asPrefix =
  (check: NameCheck): NameCheck =>
  (text) =>
    check(text.length > 1 && text.endsWith('-') ? `${text.slice(0, -2)}a` : text);

const ofSchemas =
  (name: string): NameCheck =>
  (text) => {
    const format = formatNamed(name);
    return format?.accepts(text) ? undefined : `is not ${format?.description}`;
  };

export function formats(): Implementation[] {
  const checks: Record<(typeof FORMAT_NAMES)[number], [NameCheck, weight: number]> = {
    dns1123Label: [dnsLabelProblem, 30],
    dns1123Subdomain: [dnsSubdomainProblem, 60],
    dns1035Label: [letterLabelProblem, 30],
    qualifiedName: [keyProblem, 60],
    dns1123LabelPrefix: [asPrefix(dnsLabelProblem), 30],
    dns1123SubdomainPrefix: [asPrefix(dnsSubdomainProblem), 60],
    dns1035LabelPrefix: [asPrefix(letterLabelProblem), 30],
    labelValue: [labelValueProblem, 40],
    uri: [ofSchemas('uri'), 1103],
    uuid: [ofSchemas('uuid'), 70],
    byte: [ofSchemas('byte'), 84],
    date: [ofSchemas('date'), 70],
    datetime: [ofSchemas('datetime'), 70],
  };
  const byName = new Map<string, NamedFormat>(
    Object.entries(checks).map(([name, [problemOf, weight]]) => [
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
      ([{ problemOf }, text]) => {
        const problem = problemOf(text);
        return problem ? new Optional(new PlainList([`the value ${problem}`])) : NONE;
      },
      chargedIf('celChargesFormats', ([{ weight }, text]) => matchingCost(lengthOf(text), weight)),
    ),
  ];
}
