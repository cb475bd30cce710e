// A source that names a chart of a Helm repository or a registry.
import type { RemoteChart } from '../../remote.js';
import type { Outcome } from '../../tool.js';
import { isBareVersion } from '../../versions.js';
import { unknownAmong } from '../spec/placeholders.js';
import { isDigest, reach } from '../spec/repository.js';
import { renderHelm } from './helm.js';
import type { Rendering } from './rendering.js';
import { findValuesFaults } from './values.js';

export async function followChart(rendering: Rendering): Promise<Outcome> {
  const { source, deliverer } = rendering;
  const [repository, chart, version] = [source.at('repoURL'), source.at('chart'), source.at('targetRevision')];
  const unknown = unknownAmong([repository, chart], deliverer);
  if (unknown) return findValuesFaults(rendering, unknown);
  const address = addressOf(repository.text.replace(/\/+$/, ''), chart.text, version.text);
  const { tree, path, finding } = await reach(address, repository, [version, chart], rendering);
  return tree ? renderHelm({ tree, path }, rendering) : findValuesFaults(rendering, finding);
}

function addressOf(repository: string, name: string, version: string): RemoteChart {
  // Argo CD writes the address of a registry's folder with no scheme, and with "oci://" that of the chart itself.
  const isOwn = repository.startsWith('oci://') && repository.endsWith(`/${name}`);
  const folder = isOwn ? repository.slice(0, -name.length - 1) : repository;
  const url = folder.includes('://') ? folder : `oci://${folder}`;
  if (isDigest(version)) return { kind: 'chart', url, name, version: '', digest: version };
  const isRegistryRange = url.startsWith('oci://') && !isBareVersion(version);
  return { kind: 'chart', url, name, version, ...(isRegistryRange && { weighsAllTags: true }) };
}
