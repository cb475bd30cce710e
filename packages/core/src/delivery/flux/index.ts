import { Written } from '../../manifest/written.js';
import { stringAt } from '../../object/json.js';
import { missingPath } from '../../rules/gitops.js';
import { kustomizationIn } from '../kustomization-file.js';
import { outcomeOf, undeliverable, unfollowed } from '../outcomes.js';
import type { Tool } from '../tool.js';
import { childOf, treePath } from '../tree.js';

const kustomization: Tool = {
  group: 'kustomize.toolkit.fluxcd.io',
  kind: 'Kustomization',
  pathsOf: ({ object }) => [stringAt(object, 'spec', 'path')],
  async follow({ object, id, written }, { find, open, home, builder }) {
    const type = { group: 'source.toolkit.fluxcd.io', kind: stringAt(object, 'spec', 'sourceRef', 'kind') };
    const source = find(type, stringAt(object, 'spec', 'sourceRef', 'name'), id.namespace);
    const { tree, reason } = source
      ? await open({ url: stringAt(source.object, 'spec', 'url') }, source)
      : { tree: home, reason: undefined };
    if (!tree) return [unfollowed(['spec', 'sourceRef'], reason)];
    const folder = treePath(stringAt(object, 'spec', 'path'));
    if (folder === undefined || !tree.kindAt(folder))
      return [undeliverable(missingPath, ['spec', 'path'], 'no such folder')];
    const resources = tree
      .namesIn(folder)
      .filter((name) => name.endsWith('.yaml') || kustomizationIn(tree, childOf(folder, name)));
    const own = kustomizationIn(tree, folder)?.content ?? new Written({ resources });
    const patches = Written.list([...own.at('patches').items(), ...written.at('spec', 'patches').items()]);
    const built = await builder.kustomize({ tree, folder, kustomization: own.with({ patches }) });
    return [outcomeOf(built, ['spec', 'path'], { installer: 'Flux' })];
  },
};

export const FLUX_TOOLS: readonly Tool[] = [kustomization];
