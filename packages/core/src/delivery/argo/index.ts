import { embeddedIn } from '../../manifest/embedded.js';
import { stringAt } from '../../object/json.js';
import { outcomeOf, unfollowed } from '../outcomes.js';
import type { Tool } from '../tool.js';
import { childOf, treePath } from '../tree.js';

const application: Tool = {
  group: 'argoproj.io',
  kind: 'Application',
  pathsOf: ({ object }) => [stringAt(object, 'spec', 'source', 'path')],
  async follow(deliverer, { open, builder }) {
    const { object, id, written } = deliverer;
    const { tree, reason } = await open({ url: stringAt(object, 'spec', 'source', 'repoURL') }, deliverer);
    if (!tree) return [unfollowed(['spec', 'source', 'repoURL'], reason)];
    const folder = treePath(stringAt(object, 'spec', 'source', 'path')) ?? '';
    const namespace = stringAt(object, 'spec', 'destination', 'namespace');
    const helm = written.at('spec', 'source', 'helm');
    const values = [embeddedIn(helm.at('values')), helm.at('valuesObject')].filter(({ value }) => value);
    const built = tree.kindAt(childOf(folder, 'Chart.yaml'))
      ? await builder.helm({ tree, chart: folder, release: id.name, namespace, mode: 'template', values })
      : await builder.kustomize({ tree, folder });
    return [outcomeOf(built, ['spec', 'source', 'path'], { installer: 'Argo CD', namespace })];
  },
};

export const ARGO_TOOLS: readonly Tool[] = [application];
