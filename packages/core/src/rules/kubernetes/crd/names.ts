// A CRD's group and names.

import { dnsSubdomainProblem, letterLabelProblem } from '../../../object/names.js';
import { isRequestUri } from '../../../object/network-formats.js';
import { show } from '../../../object/show.js';
import type { apiextensions } from '../../../release/types.js';
import { type Check, each, letterLabel, required, shape, syntax } from '../checks/index.js';
import type { Definition } from './schema/stored.js';

const APPROVAL = 'api-approved.kubernetes.io';
const WITH_HOST = /^[a-z][a-z\d+.-]*:\/\/[^/?]/i;
const PROTECTED_GROUP = /(?:^|\.)(?:k8s|kubernetes)\.io$/;

export const group: Check<string> = syntax(
  (name) =>
    dnsSubdomainProblem(name) ?? (name.includes('.') ? undefined : 'has no dot; use a domain such as example.com'),
);

const kindProblem = (name: string): string | undefined =>
  letterLabelProblem(name.toLowerCase())?.replace('lower-case letters', 'letters');

const kindName: Check<string> = syntax(kindProblem);

export const names: Check<apiextensions.CustomResourceDefinitionNames> = shape(
  {
    plural: required(letterLabel),
    kind: required(kindName),
    shortNames: each(letterLabel),
    categories: each(letterLabel),
  },
  ({ kind, singular, listKind }, site) => {
    // The singular and the listKind are made from the kind unless they are given, and would only repeat its fault.
    const isKindSound = kind !== undefined && !kindProblem(kind);
    if (singular && (isKindSound || singular !== kind?.toLowerCase())) letterLabel(singular, site.at('singular'));
    if (!listKind) return;
    if (listKind === kind)
      site.at('listKind').invalid(`${show(listKind)} is also the kind; use ${show(`${kind}List`)}`);
    else if (isKindSound || listKind !== `${kind}List`) kindName(listKind, site.at('listKind'));
  },
);

/** The server holds the prefix to the same rule as the name, though it has no use for it. */
export const generateName: Check<Definition> = ({ metadata: { name, generateName: prefix } }, site) => {
  if (name && prefix && prefix !== name)
    site
      .at('metadata', 'generateName')
      .invalid(`the prefix is ${show(prefix)}, but a CRD's name cannot be generated; remove it`);
};

export const approval: Check<Definition> = (definition, site, old) => {
  const { group: name = '' } = definition.spec;
  if (!PROTECTED_GROUP.test(name)) return;
  const state = approvalOf(definition);
  if (state === 'given' || (old && approvalOf(old) === state)) return;
  const here = site.at('metadata', 'annotations', { key: APPROVAL });
  const form = 'the URL of its API review, or a text that starts with "unapproved"';
  if (state === 'missing')
    here.required(`the group ${show(name)} belongs to Kubernetes, so the CRD needs this annotation: ${form}`);
  else here.invalid(`the value is ${show(definition.metadata.annotations?.[APPROVAL])}, but must be ${form}`);
};

function approvalOf({ metadata }: Definition): 'given' | 'missing' | 'malformed' {
  const text = metadata.annotations?.[APPROVAL];
  if (!text) return 'missing';
  return text.startsWith('unapproved') || (WITH_HOST.test(text) && isRequestUri(text)) ? 'given' : 'malformed';
}
