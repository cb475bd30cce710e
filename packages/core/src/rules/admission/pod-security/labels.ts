import { type Finding, notSupported } from '../../../object/finding.js';
import { didYouMean } from '../../../object/suggest.js';
import type { core } from '../../../release/types.js';

export const LABEL_PREFIX = 'pod-security.kubernetes.io/';
const NAMES = ['enforce', 'enforce-version', 'warn', 'warn-version', 'audit', 'audit-version'];

export function hasPodSecurityLabel({ metadata: { labels = {} } }: core.Namespace): boolean {
  return Object.keys(labels).some((key) => key.startsWith(LABEL_PREFIX));
}

/** The server stores such a label, and the Namespace is left without the protection that was meant. */
export function misspeltLabels({ metadata: { labels = {} } }: core.Namespace): Finding[] {
  return Object.keys(labels).flatMap((key) => {
    const name = key.slice(LABEL_PREFIX.length);
    if (!key.startsWith(LABEL_PREFIX) || NAMES.includes(name)) return [];
    const suggestion = didYouMean(name, NAMES);
    // Other tools keep labels of their own in this domain.
    if (!suggestion) return [];
    const message = `Pod Security reads no such label, so it has no effect${suggestion}`;
    return { ...notSupported(['metadata', 'labels', { key }], message), severity: 'warning' };
  });
}
