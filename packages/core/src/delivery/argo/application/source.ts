// Follows one source: finds its folder or its chart, and hands that to the tool that Argo CD would pick.
import { isObject, type Json } from '../../../object/json.js';
import { listed, show } from '../../../object/show.js';
import { missingPath, missingSource } from '../../../rules/gitops.js';
import { faultOfAbsent } from '../../absent.js';
import { isChart } from '../../chart-folder.js';
import { kustomizationIn } from '../../kustomization-file.js';
import type { Outcome } from '../../tool.js';
import { type Tree, treePath } from '../../tree.js';
import type { Field } from '../spec/field.js';
import { isZero } from '../spec/merge.js';
import { unknownAmong } from '../spec/placeholders.js';
import { type Following, openSource } from '../spec/repository.js';
import { followChart } from './chart-repository.js';
import { readDirectory } from './directory.js';
import { environmentOf } from './environment.js';
import { renderHelm } from './helm.js';
import { renderKustomize } from './kustomize.js';
import { withOverrides } from './overrides.js';
import { NEEDS_PLUGIN, renderForPlugin } from './plugin.js';
import type { Location, Rendering } from './rendering.js';
import { findValuesFaults } from './values.js';

const RENDERERS = { helm: renderHelm, kustomize: renderKustomize, directory: readDirectory, plugin: renderForPlugin };

type SourceType = keyof typeof RENDERERS;

export async function followSource(source: Field, spec: Field, following: Following): Promise<Outcome> {
  const rendering = { ...following, spec, source, expand: environmentOf(source, spec, following.deliverer) };
  if (source.at('chart').text && !source.at('plugin').isSet) return followChart(rendering);
  if (source.at('chart').text) return { findings: [source.at('plugin').unfollowed(NEEDS_PLUGIN)] };
  const path = source.at('path');
  if (!path.text) return {};

  const { tree, finding } = await openSource(source, following);
  if (!tree) return findValuesFaults(rendering, finding);
  const unknown = unknownAmong([path], following.deliverer);
  if (unknown) return findValuesFaults(rendering, unknown);
  const refuse = (message: string): Outcome => ({ findings: [path.refusal(missingPath, message)] });
  if (path.text.startsWith('/')) return refuse('Argo CD refuses an absolute path; remove the "/" at its start');
  const folder = treePath(
    source.at('repoURL').text.startsWith('oci://') ? topOfArtifact(tree, path.text) : '',
    path.text,
  );
  if (folder === undefined) return refuse(`${show(path.text)} leads out of the repository`);
  if (tree.kindAt(folder) !== 'folder' || tree.unfetched?.(folder))
    return { findings: [path.refusal(...faultOfAbsent(tree, 'folder', folder))] };
  return renderFolder({ tree, path: folder }, rendering);
}

/** Argo CD takes the one folder of a chart's archive for the top. */
function topOfArtifact(tree: Tree, path: string): string {
  const [only = '', ...more] = tree.namesIn('');
  return more.length === 0 && isChart(tree, only) && treePath(path) === '' ? only : '';
}

async function renderFolder(location: Location, rendering: Rendering): Promise<Outcome> {
  const { source, inputs, finding } = withOverrides(rendering.source, location, rendering.deliverer.id.name);
  if (finding) return { inputs, findings: [finding] };
  const [type = detectedType(location), ...more] = explicitTypes(source);
  if (more.length > 0) {
    const message = `a source may have options for only one tool, but this has ${listed([type, ...more])}`;
    return { inputs, findings: [source.refusal(missingSource, message)] };
  }
  const outcome = await RENDERERS[type](location, { ...rendering, source });
  return { ...outcome, inputs: [...inputs, ...(outcome.inputs ?? [])] };
}

/** Argo CD drops options that say nothing, but for a plugin's. */
function explicitTypes(source: Field): SourceType[] {
  const saysNothing = (value: Json | undefined): boolean =>
    isObject(value) ? Object.values(value).every(saysNothing) : isZero(value);
  const types = Object.keys(RENDERERS) as SourceType[];
  return types.filter((type) => (type === 'plugin' ? source.at(type).isSet : !saysNothing(source.at(type).value)));
}

function detectedType({ tree, path }: Location): SourceType {
  if (kustomizationIn(tree, path)) return 'kustomize';
  return isChart(tree, path) ? 'helm' : 'directory';
}
