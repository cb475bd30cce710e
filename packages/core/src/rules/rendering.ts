// The rules of rendering. Their faults are found in host/render/.
import type { RuleInfo } from '../object/rule.js';

export const renderFailed: RuleInfo = {
  id: 'input/render-failed',
  severity: 'error',
  description: 'Helm or Kustomize cannot render a chart or a kustomization.',
  remedy: 'Mend it, give a chart the --values that it requires, or list the folder in ignorePaths.',
};

export const notRendered: RuleInfo = {
  id: 'input/not-rendered',
  severity: 'warning',
  description:
    'A chart or a kustomization was not checked, or only in part, since it needs what Keelguard does not fetch or run: a chart, a remote base or a plugin.',
  remedy: 'Supply what it needs, or list the folder in ignorePaths.',
};

export const downloadFailed: RuleInfo = {
  id: 'input/download-failed',
  severity: 'warning',
  description:
    'A chart, a repository, an artifact, a file or a schema could not be downloaded, so what needs it was not checked.',
  remedy: 'Mend the URL, give Helm or git the credentials, or name a copy under mirrors.',
};

export const RENDERING_RULES: readonly RuleInfo[] = [renderFailed, notRendered, downloadFailed];
