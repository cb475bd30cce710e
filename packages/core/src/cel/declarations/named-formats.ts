import { formatNamed } from '../../object/formats.js';
import { keyProblem, labelValueProblem } from '../../object/label-syntax.js';
import { dnsLabelProblem, dnsSubdomainProblem, letterLabelProblem, type NameCheck } from '../../object/names.js';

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

/** Each with the length of the pattern that the server charges for. */
export const NAMED_FORMATS: Record<string, [NameCheck, weight: number]> = {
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
