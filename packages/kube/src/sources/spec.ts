// A SyncSource's spec, checked.

import { durationBetween } from '@keelguard/core/object/duration';
import type { KubeObject } from '@keelguard/core/object/identity';
import { listAt, stringAt, valueAt } from '@keelguard/core/object/json';
import { dnsSubdomainProblem } from '@keelguard/core/object/names';
import { globProblem } from '@keelguard/core/object/path-patterns';
import { show } from '@keelguard/core/object/show';
import { parsedAs, UserError } from '@keelguard/core/object/user-error';
import { nameOf, namespaceOf } from '../client/objects.js';
import type { StoreOptions } from '../sync/options.js';
import { parsePath, parseRef, parseUrl, type Remote } from './remote.js';

export interface SourceSpec {
  remote: Remote;
  /** Empty if none is named. */
  secret: string;
  /** The name of the ServiceAccount. */
  account: string;
  /** The ServiceAccount, as a user. */
  user: string;
  intervalMs: number;
  ignorePaths: string[];
  options: Pick<StoreOptions, 'source' | 'adopt' | 'allowEmpty' | 'maxDeletions' | 'deleteStateful'> & {
    namespace: string;
  };
}

export function isSuspended(source: KubeObject): boolean {
  return valueAt(source, 'spec', 'suspend') === true;
}

/** @throws UserError */
export function specOf(source: KubeObject, protocols: readonly string[]): SourceSpec {
  const namespace = namespaceOf(source);
  const read = <Value>(field: string, parse: (text: string) => Value): Value =>
    parsedAs(field, parse)(stringAt(source, ...field.split('.')));
  const isSet = (field: string): boolean => valueAt(source, 'spec', field) === true;
  const maxDeletions = valueAt(source, 'spec', 'maxDeletions');
  const account = read('spec.serviceAccountName', parseName);
  return {
    remote: {
      url: read('spec.git.url', (text) => parseUrl(text, protocols)),
      ref: read('spec.git.ref', parseRef),
      path: read('spec.git.path', parsePath),
    },
    secret: read('spec.git.secretRef.name', (text) => text && parseName(text)),
    account,
    user: `system:serviceaccount:${namespace}:${account}`,
    intervalMs: read('spec.interval', durationBetween('1s', '8760h')),
    ignorePaths: listAt(source, 'spec', 'ignorePaths').map((pattern, index) =>
      parsedAs(`spec.ignorePaths[${index}]`, parseGlob)(String(pattern)),
    ),
    options: {
      source: nameOf(source),
      namespace,
      adopt: isSet('adopt'),
      allowEmpty: isSet('allowEmpty'),
      deleteStateful: isSet('deleteStateful'),
      maxDeletions: maxDeletions === undefined ? undefined : Number(maxDeletions),
    },
  };
}

function parseGlob(text: string): string {
  const problem = globProblem(text);
  if (problem) throw new UserError(problem);
  return text;
}

function parseName(text: string): string {
  const problem = dnsSubdomainProblem(text);
  if (problem) throw new UserError(`${show(text)} ${problem}`);
  return text;
}
