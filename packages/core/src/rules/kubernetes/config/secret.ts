// Defaulting has copied stringData into data. It is still there, and tells where a key was written.
import { isObject, parseEmbeddedJson } from '../../../object/json.js';
import type { core } from '../../../release/types.js';
import { byField, type Check, dataKey, firstOf, immutable, type Site, shape } from '../checks/index.js';
import { checkSize, refuseNewData, sizeOf, staysImmutable } from './data.js';
import { keyPairProblem } from './key-pair.js';

const ACCOUNT_NAME = 'kubernetes.io/service-account.name';

function siteOf(key: string, { stringData }: core.Secret, site: Site): Site {
  const stored = site.at('data', { key });
  return stringData && Object.hasOwn(stringData, key) ? site.at('stringData', { key }).storedAs(stored) : stored;
}

function textOf(key: string, { data }: core.Secret): string {
  return Buffer.from(data?.[key] ?? '', 'base64').toString();
}

function needs(...keys: string[]): Check<core.Secret> {
  return ({ type, data }, site) => {
    for (const key of keys)
      if (data?.[key] === undefined)
        site.at('data', { key }).required(`a Secret of type ${type} needs the key "${key}", in data or stringData`);
  };
}

function needsJson(key: string): Check<core.Secret> {
  return firstOf(needs(key), (secret, site) => {
    const value = parseEmbeddedJson(textOf(key, secret));
    if (value !== null && !isObject(value))
      siteOf(key, secret, site).invalid(
        'the value is not a JSON object; "kubectl create secret docker-registry" writes one',
      );
  });
}

const needsAccountName: Check<core.Secret> = ({ metadata }, site) => {
  if (!metadata.annotations?.[ACCOUNT_NAME])
    site
      .at('metadata', 'annotations', { key: ACCOUNT_NAME })
      .required(`a token's Secret must name its ServiceAccount in the annotation "${ACCOUNT_NAME}"`);
};

const needsCredential: Check<core.Secret> = ({ type, data }, site) => {
  if (data?.username === undefined && data?.password === undefined)
    site.at('data', { key: 'username' }).required(`a Secret of type ${type} needs the key "username" or "password"`);
};

const sshKeyIsFilled: Check<core.Secret> = (secret, site) => {
  if (!textOf('ssh-privatekey', secret))
    siteOf('ssh-privatekey', secret, site).required('the value is empty, but must hold the private key');
};

const keyPairWorks: Check<core.Secret> = (secret, site) => {
  const problem = keyPairProblem(textOf('tls.crt', secret), textOf('tls.key', secret));
  if (problem) siteOf(problem.key, secret, site).dubious(problem.message);
};

const fitsItsType: Check<core.Secret> = byField('type', {
  'kubernetes.io/service-account-token': needsAccountName,
  'kubernetes.io/dockercfg': needsJson('.dockercfg'),
  'kubernetes.io/dockerconfigjson': needsJson('.dockerconfigjson'),
  'kubernetes.io/basic-auth': needsCredential,
  'kubernetes.io/ssh-auth': firstOf(needs('ssh-privatekey'), sshKeyIsFilled),
  'kubernetes.io/tls': firstOf(needs('tls.crt', 'tls.key'), keyPairWorks),
});

const contents: Check<core.Secret> = (secret, site, old) => {
  const { data = {}, stringData } = secret;
  for (const key of Object.keys(data)) dataKey(key, siteOf(key, secret, site));
  const isAllText = stringData && Object.keys(stringData).length === Object.keys(data).length;
  checkSize(sizeOf(data, 'base64'), site.at(isAllText ? 'stringData' : 'data').storedAs(site.at('data')));
  if (old?.immutable) refuseNewData(data, old.data ?? {}, 'base64', (key) => siteOf(key, secret, site));
};

export const secret: Check<core.Secret> = shape({ type: immutable }, contents, fitsItsType, staysImmutable);
