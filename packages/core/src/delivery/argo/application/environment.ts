// The `$ARGOCD_*` variables that Argo CD fills into some of a source's options.
import { withoutCredentials } from '../../addresses.js';
import type { Declared } from '../../declared.js';
import type { Field } from '../spec/field.js';
import { isUnknown } from '../spec/placeholders.js';

/** Stands for the commit that will be merged. It is always the same, so that it is no change from the base. */
const SOME_COMMIT = 'abcdef0123456789abcdef0123456789abcdef01';
/** As Go's os.Expand reads them. */
const VARIABLE = /\$(?:\{([^}]*)\}|([*#$@!?\d-])|(\w+)|\{)/g;

export type Expand = (text: string) => string;

export function environmentOf(source: Field, spec: Field, deliverer: Declared): Expand {
  const target = source.at('targetRevision').text;
  const revision = source.at('chart').text || /^[\da-f]{40}$/.test(target) ? target : SOME_COMMIT;
  const variables = new Map([
    ['$', '$'],
    ['ARGOCD_APP_NAME', deliverer.id.name],
    ['ARGOCD_APP_NAMESPACE', spec.at('destination', 'namespace').text],
    ['ARGOCD_APP_PROJECT_NAME', spec.at('project').text || 'default'],
    ['ARGOCD_APP_REVISION', revision],
    ['ARGOCD_APP_REVISION_SHORT', revision.slice(0, 7)],
    ['ARGOCD_APP_REVISION_SHORT_8', revision.slice(0, 8)],
    ['ARGOCD_APP_SOURCE_REPO_URL', withoutCredentials(source.at('repoURL').text)],
    ['ARGOCD_APP_SOURCE_PATH', source.at('path').text],
    ['ARGOCD_APP_SOURCE_TARGET_REVISION', target],
  ]);
  return (text) =>
    text.replace(VARIABLE, (whole: string, braced?: string, special?: string, plain?: string) => {
      const placeholder = /^#?(\w+)/.exec(braced ?? '')?.[1];
      if (placeholder && isUnknown(placeholder, deliverer)) return whole;
      return variables.get(braced ?? special ?? plain ?? '') ?? '';
    });
}
