// What an application's instance mark consists of, in Argo CD's terms.

import { describeBadKey, describeBadValue } from '../../object/label-syntax.js';
import { parseNamespace } from '../../object/namespace.js';
import { listed, show } from '../../object/show.js';
import { UserError } from '../../object/user-error.js';

export const DEFAULT_KEY = 'app.kubernetes.io/instance';
/** The one key that also goes into pod templates. */
export const LEGACY_KEY = 'applications.argoproj.io/app-name';
export const TRACKING_ID = 'argocd.argoproj.io/tracking-id';
export const INSTALLATION_ID = 'argocd.argoproj.io/installation-id';

export const METHODS = ['annotation', 'label', 'annotation+label'] as const;
export const DEFAULT_METHOD: Method = 'annotation+label';
const MAX_LABEL_BYTES = 63;

export type Method = (typeof METHODS)[number];

/** How objects are marked. */
export interface Tracking {
  /** Default: `annotation+label`. */
  method?: Method;
  /** The label's key. Default: `app.kubernetes.io/instance`. */
  key?: string;
  /** Tells apart the installations of Argo CD that share a cluster. */
  installationId?: string;
}

export interface Mark extends Tracking {
  app: string;
  /** The destination, which the tracking id names if the object has no namespace. */
  namespace?: string;
}

/**
 * The label key, if the method has a label, and whether it has annotations.
 * @throws UserError
 */
export function partsOf({ method = DEFAULT_METHOD, key = DEFAULT_KEY }: Tracking): {
  key?: string;
  annotates: boolean;
} {
  if (!METHODS.includes(method))
    throw new UserError(`the method is ${show(method)}, but must be ${listed(METHODS.map(show), 'or')}`);
  if (method === 'annotation') return { annotates: true };
  const badKey = describeBadKey(key);
  if (badKey) throw new UserError(badKey);
  return { key, annotates: method !== 'label' };
}

/**
 * The label, if the method has one. It also refuses a mark that no object could carry.
 * @throws UserError
 */
export function labelOf(mark: Mark): { key: string; value: string } | undefined {
  const { app, namespace, installationId = '' } = mark;
  if (namespace) parseNamespace(namespace);
  if (typeof installationId !== 'string') throw new UserError('the installation id must be a string');
  const { key, annotates } = partsOf(mark);
  if (typeof app !== 'string' || app === '') throw new UserError("the application's name is empty");
  if (annotates && app.includes(':'))
    throw new UserError(`the application's name ${show(app)} holds ":", which separates the parts of a tracking id`);
  if (key === undefined) return undefined;

  // Only the annotation can keep the whole of a long name.
  const value = annotates ? shortened(app) : app;
  if (value === '')
    throw new UserError(`the application's name ${show(app)} has no letter or digit in the part that fits a label`);
  const badValue = describeBadValue(key, value);
  if (badValue) throw new UserError(`${badValue}; the method "annotation" takes such a name`);
  return { key, value };
}

function shortened(app: string): string {
  const bytes = new TextEncoder().encode(app);
  if (bytes.length <= MAX_LABEL_BYTES) return app;
  return new TextDecoder().decode(bytes.subarray(0, MAX_LABEL_BYTES)).replace(/[^A-Za-z0-9]+$/, '');
}
