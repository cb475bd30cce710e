// What one of Flux's sources points at, and what comes of asking for that.
import type { Written } from '../../manifest/written.js';
import { stringAt, valueAt } from '../../object/json.js';
import { notRendered } from '../../rules/rendering.js';
import type { Declared } from '../declared.js';
import { causeOf, ruleOfLack } from '../lacks.js';
import type { GitRevision, RemoteArtifact, RemoteChart } from '../remote.js';
import type { Address, Surroundings } from '../tool.js';
import type { Tree } from '../tree.js';
import { Obstacle } from './obstacle.js';

const CHART_LAYER = 'application/vnd.cncf.helm.chart.content.v1.tar+gzip';

/** That of a GitRepository, an OCIRepository or a Bucket. */
export function addressOf(source: Declared): Address {
  const at = (key: string): string => stringAt(source.object, 'spec', key);
  if (source.id.kind === 'Bucket') return { kind: 'bucket', url: `${at('endpoint')}/${at('bucketName')}` };
  return source.id.kind === 'GitRepository'
    ? { kind: 'git', url: at('url'), revision: revisionOf(source), hasSubmodules: hasSubmodules(source) }
    : artifactAddressOf(source);
}

export function hasSubmodules({ object }: Declared): boolean {
  return valueAt(object, 'spec', 'recurseSubmodules') === true;
}

/** That of an OCIRepository which a release names. It is a chart of Helm's own making, unless it picks another layer. */
export function chartAddressOf(source: Declared): RemoteChart | RemoteArtifact {
  const artifact = artifactAddressOf(source);
  const { url, tag, range, digest, tagFilter, isInsecure, mediaType = CHART_LAYER } = artifact;
  const [, folder, name] = /^(.+)\/([^/]+)\/*$/.exec(url) ?? [];
  if (mediaType !== CHART_LAYER || !folder || !name) return artifact;
  const version = range ? { version: range, weighsAllTags: true } : { version: tag ?? 'latest' };
  return { kind: 'chart', url: folder, name, ...version, digest, tagFilter, isInsecure };
}

/** @param template is the spec of a HelmChart */
export function addressInRepository({ object }: Declared, template: Written): RemoteChart {
  return {
    kind: 'chart',
    url: stringAt(object, 'spec', 'url').replace(/\/+$/, ''),
    name: stringAt(template.value, 'chart'),
    version: textOf(template.at('version')),
    isInsecure: valueAt(object, 'spec', 'insecure') === true,
  };
}

/**
 * @param parts are the version and the name, if another object holds them
 * @throws Obstacle
 */
export async function openSource(
  source: Declared,
  address: Address,
  { open }: Surroundings,
  parts?: readonly Written[],
): Promise<{ tree: Tree; path: string }> {
  if (!address.url) throw new Obstacle(notRendered, `its ${source.id.kind} has no url`);
  const { tree, path, lack } = await open(address, source);
  if (tree) return { tree, path };
  const spec = source.written.at('spec');
  const url = spec.at(address.kind === 'bucket' ? 'endpoint' : 'url');
  const cause = causeOf(
    lack,
    url,
    parts ??
      spec
        .at('ref')
        .entries()
        .map(([, part]) => part),
  );
  // A patch that is not at hand may give the source another address.
  const isCertain = lack.isCertain && source.file.unknowns?.mayBeCompleted === undefined;
  throw new Obstacle(ruleOfLack({ ...lack, isCertain }), lack.reason, cause);
}

function revisionOf({ object }: Declared): GitRevision {
  const at = (key: string): string => stringAt(object, 'spec', 'ref', key);
  // In the order in which Flux prefers them.
  const kind = (['commit', 'name', 'tag', 'semver', 'branch'] as const).find(at);
  if (!kind) return { kind: 'branch', text: 'master' };
  const text = at(kind);
  const [, section, short = ''] = (kind === 'name' && /^refs\/(heads|tags)\/(.+)/.exec(text)) || [];
  return section ? { kind: section === 'heads' ? 'branch' : 'tag', text: short } : { kind, text };
}

function artifactAddressOf({ object, written }: Declared): RemoteArtifact {
  const at = (...keys: string[]): string | undefined => textOf(written.at('spec', ...keys)) || undefined;
  const range = at('ref', 'semver');
  return {
    kind: 'artifact',
    url: at('url') ?? '',
    digest: at('ref', 'digest'),
    range,
    tagFilter: range && at('ref', 'semverFilter'),
    tag: at('ref', 'tag'),
    mediaType: at('layerSelector', 'mediaType'),
    isInsecure: valueAt(object, 'spec', 'insecure') === true,
  };
}

/** A version that YAML reads as a number is the schema's to report, and must not pass for no version. */
function textOf({ value }: Written): string {
  return typeof value === 'string' || typeof value === 'number' ? `${value}` : '';
}
