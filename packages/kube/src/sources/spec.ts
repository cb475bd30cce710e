// A SyncSource as it is stored, and its spec checked.

import { durationBetween } from '@keelguard/core/object/duration';
import { globProblem } from '@keelguard/core/object/glob';
import { dnsSubdomainProblem } from '@keelguard/core/object/names';
import { show } from '@keelguard/core/object/show';
import { parsedAs, UserError } from '@keelguard/core/object/user-error';
import type { meta } from '@keelguard/core/release/types';
import { SYNC_SOURCE } from '@keelguard/core/schema/own/index';
import { nameOf, namespaceOf } from '../client/objects.js';
import type { LiveObject, Resource } from '../client/resource.js';
import type { StoreOptions } from '../sync/options.js';
import { parseGitUrl, parsePath, parseRef, type Remote } from './remote.js';

export type SyncSource = LiveObject<{
  metadata: meta.ObjectMeta;
  spec?: Pick<StoreOptions, 'adopt' | 'allowEmpty' | 'maxDeletions' | 'deleteStateful'> & {
    git?: { url?: string; ref?: string; path?: string; secretRef?: { name?: string } };
    ignorePaths?: string[];
    serviceAccountName?: string;
    interval?: string;
    suspend?: boolean;
  };
  status?: { revision?: string; attemptedRevision?: string; counts?: Record<string, number>; warnings?: string[] };
}>;

export const SYNC_SOURCES: Resource<SyncSource> = SYNC_SOURCE;

export interface SourceSpec {
  remote: Remote;
  /** The name of the Secret with git's credentials, or empty. */
  secret: string;
  /** The name of the ServiceAccount. */
  account: string;
  /** The ServiceAccount's user name, to impersonate. */
  user: string;
  intervalMs: number;
  ignorePaths: string[];
  options: Pick<StoreOptions, 'source' | 'adopt' | 'allowEmpty' | 'maxDeletions' | 'deleteStateful'> & {
    namespace: string;
  };
}

/** @throws UserError */
export function specOf(source: SyncSource, protocols: readonly string[]): SourceSpec {
  const namespace = namespaceOf(source);
  const { spec = {} } = source;
  const { git = {}, ignorePaths = [] } = spec;
  const read = <Value>(field: string, text: string | undefined, parse: (text: string) => Value): Value =>
    parsedAs(`spec.${field}`, parse)(text ?? '');
  const account = read('serviceAccountName', spec.serviceAccountName, parseName);
  return {
    remote: {
      url: read('git.url', git.url, (text) => parseGitUrl(text, protocols)),
      ref: read('git.ref', git.ref, parseRef),
      path: read('git.path', git.path, parsePath),
    },
    secret: read('git.secretRef.name', git.secretRef?.name, (text) => text && parseName(text)),
    account,
    user: `system:serviceaccount:${namespace}:${account}`,
    intervalMs: read('interval', spec.interval, durationBetween('1s', '8760h')),
    ignorePaths: ignorePaths.map((pattern, index) => read(`ignorePaths[${index}]`, pattern, parseGlob)),
    options: {
      source: nameOf(source),
      namespace,
      adopt: spec.adopt === true,
      allowEmpty: spec.allowEmpty === true,
      deleteStateful: spec.deleteStateful === true,
      maxDeletions: spec.maxDeletions,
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
