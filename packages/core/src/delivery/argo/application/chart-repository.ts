// A source that names a chart of a Helm repository, which is at hand only in a mirror.
import { show } from '../../../object/show.js';
import { withoutCredentials } from '../../addresses.js';
import { chartInMirror } from '../../chart-mirror.js';
import type { Outcome } from '../../tool.js';
import { unknownAmong } from '../spec/placeholders.js';
import { renderHelm } from './helm.js';
import type { Rendering } from './rendering.js';
import { findValuesFaults } from './values.js';

export async function followChart(rendering: Rendering): Promise<Outcome> {
  const { source, deliverer, open } = rendering;
  const [repository, chart] = [source.at('repoURL'), source.at('chart')];
  const unknown = unknownAmong([repository, chart], deliverer);
  if (unknown) return findValuesFaults(rendering, unknown);
  // Argo CD writes the address of a registry with no scheme.
  const url = repository.text.includes('://') ? repository.text : `oci://${repository.text}`;
  const { tree, reason } = await open({ url }, deliverer);
  const version = source.at('targetRevision').text;
  const path = tree && chartInMirror(tree, chart.text, version);
  if (tree && path !== undefined) return renderHelm({ tree, path }, rendering);

  const own = await open({ url: `${url.replace(/\/$/, '')}/${chart.text}` }, deliverer);
  if (own.tree?.kindAt('Chart.yaml')) return renderHelm({ tree: own.tree, path: '' }, rendering);
  const lack = `the mirror of ${withoutCredentials(url)} has no chart ${show(chart.text)} of version ${show(version)}`;
  return findValuesFaults(rendering, repository.unfollowed(reason ?? lack));
}
