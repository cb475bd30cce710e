// Tells whether a source's URL is this repository's, though no remote has it, as in a fork or a copy.
import { canonicalJson } from '../../object/json.js';
import { normalUrl } from '../addresses.js';
import { declaredIn } from '../declared.js';
import { BOOTSTRAP_SOURCE } from '../flux/kinds.js';
import { childOf, isWithin, parentOf, type Tree } from '../tree.js';
import { type Group, pathsOf } from './groups.js';
import { HERE, isLoop, type Part, type Pass, type Stranger } from './pass.js';
import type { Alias } from './supply.js';
import { toolOf } from './tools.js';

/** What is worth a trial. Any repository has a top, so a tenant's source with that path would seem to deliver its declaration too. */
export function likelyAliasOf(stranger: Stranger, { strangers }: Pass, group: Group, home: Tree): Alias | undefined {
  const { address, asker, declaration } = stranger;
  const { url } = address;
  // A release names a path only in its values, and its own source is that of a chart.
  if (toolOf(asker.deliverer).isLast) return undefined;
  // A FluxInstance asks through the Kustomization that it makes.
  if (asker.parent && (asker.parent.parent || asker.parent.deliverer.id.kind !== 'FluxInstance')) return undefined;
  const isOnlySource = strangers.every((one) => one.address.url === url);
  const isAtTop = home.namesIn('').some((name) => home.nameOf(name).real === declaration.file.real);
  const isMainSource = declaration.id.name === BOOTSTRAP_SOURCE || (isOnlySource && (isAtTop || strangers.length > 1));
  const paths = pathsOf(asker.deliverer).filter((path) => path !== '' || isMainSource);
  if (address.kind === 'git')
    return paths.some((path) => home.kindAt(path) === 'folder') ? { url, folder: '' } : undefined;

  // An artifact is often pushed from a folder, and its paths start there.
  const own = group.starts[0]?.unit.folder ?? '';
  for (let folder = own.replace(/\/?(?<![^/])flux-system$/, ''); folder !== ''; folder = parentOf(folder))
    if (paths.some((path) => isWithin(own, path ? childOf(folder, path) : folder))) return { url, folder };
  return paths.some((path) => home.kindAt(path) === 'folder') ? { url, folder: '' } : undefined;
}

export function deliversItself({ address, asker, declaration: { id } }: Stranger, trial: Pass): boolean {
  if (asker.parent) return isLoop(trial);
  // The top of a program's repository holds the declaration too, among much that cannot be delivered.
  const isOfTop = id.name !== BOOTSTRAP_SOURCE && !pathsOf(asker.deliverer).some(Boolean);
  const own = trial.deliveries.find(({ deliverer }) => deliverer === asker.deliverer);
  const isFlawed = ({ findings = [], files }: Part): boolean =>
    findings.length > 0 || files.length < 2 || files.some((file) => declaredIn(file).length === 0);
  if (isOfTop && own?.parts.every(isFlawed) && trial.deliveries.length === 1) return false;
  const copy = trial.received(HERE).find(id, id.name, id.namespace);
  return copy !== undefined && canonicalJson(copy.object).includes(JSON.stringify(address.url));
}

/** A source that does not deliver its declaration may still hold it, at the same path as this repository does. */
export function holdsItsDeclaration({ address, asker, declaration }: Stranger, download: Tree, home: Tree): boolean {
  if (!pathsOf(asker.deliverer).some((path) => path !== '' && home.kindAt(path) === 'folder')) return false;
  const { real } = declaration.file;
  const url = normalUrl(address.url);
  return (real === undefined ? (declaration.trace()?.inputs ?? []) : [real])
    .filter((location) => location.startsWith(home.top))
    .map((location) => location.slice(home.top.length + 1).replaceAll('\\', '/'))
    .filter((path) => download.kindAt(path) === 'file')
    .some((path) =>
      download
        .read(path)
        .source.text.split(/[\s"',{}]+/)
        .some((word) => normalUrl(word) === url),
    );
}
