// A source that a plugin renders. Most run Kustomize or Helm, or fill in plain manifests, so the folder still tells much.
import type { ManifestFile } from '../../../manifest/file.js';
import { isToolConfiguration } from '../../../manifest/recognize.js';
import { joined, type Unknowns } from '../../../manifest/unknowns.js';
import { Written } from '../../../manifest/written.js';
import { isObject, stringAt } from '../../../object/json.js';
import { isChart } from '../../chart-folder.js';
import { declaredIn, writtenIn } from '../../declared.js';
import { kustomizationIn } from '../../kustomization-file.js';
import type { Outcome } from '../../tool.js';
import { childOf } from '../../tree.js';
import { walk } from '../files/globs.js';
import { Field } from '../spec/field.js';
import { renderHelm } from './helm.js';
import type { Location, Rendering } from './rendering.js';
import { mayChangeAnything } from './unseen.js';

export const NEEDS_PLUGIN = 'a config management plugin renders this source, and Keelguard runs none';

const FILLED_IN: Unknowns = { isPlaceholder: () => true };
const OF_PLUGIN: Unknowns = { ...FILLED_IN, ...mayChangeAnything('the plugin that renders it may change that') };

export async function renderForPlugin(location: Location, rendering: Rendering): Promise<Outcome> {
  const { tree, path: folder } = location;
  const isPlain = (path: string): boolean => !kustomizationIn(tree, path) && !isChart(tree, path);
  // The top of a repository holds much that is not meant for the plugin.
  const enters = (path: string): boolean => folder !== '' && isPlain(path);
  const entries = isPlain(folder) ? [...walk(tree, folder, enters)] : [];
  const files = entries.flatMap(({ path, kind }) => (kind === 'file' ? path : []));
  const manifests = files
    .filter((path) => /\.(?:ya?ml|json)$/.test(path))
    .map((path) => tree.read(path))
    .filter(isManifest);
  const own: Outcome = kustomizationIn(tree, folder)
    ? await rendering.builder.kustomize({ tree, folder })
    : { files: manifests, inputs: manifests.flatMap(({ real }) => real ?? []) };
  // A kustomization further down may be the base of another, so each is left to be checked by itself.
  const charts = [folder, ...entries.flatMap(({ path, kind }) => (kind === 'folder' && folder ? path : []))].filter(
    (path) => isChart(tree, path) && !own.inputs?.includes(tree.nameOf(childOf(path, 'Chart.yaml')).real),
  );
  const rendered = await Promise.all(
    charts.map((path) => renderHelm({ tree, path }, withSomeRelease(rendering), OF_PLUGIN)),
  );
  return {
    findings: [rendering.source.at('plugin').unfollowed(NEEDS_PLUGIN)],
    files: [...(own.files ?? []).map(asLeftToPlugin), ...rendered.flatMap(({ files = [] }) => files)],
    inputs: [own, ...rendered].flatMap(({ inputs = [] }) => inputs),
    excluded: (folder === '' ? files : [folder]).map((path) => tree.nameOf(path).real),
  };
}

/** The plugin names the release, so one that Helm or the server would refuse is no fault of the chart. */
function withSomeRelease(rendering: Rendering): Rendering {
  const { source, deliverer } = rendering;
  const releaseName = /^[a-z](?:[a-z\d-]{0,51}[a-z\d])?$/.test(deliverer.id.name) ? deliverer.id.name : 'release-name';
  return { ...rendering, source: new Field(source.written.with({ helm: new Written({ releaseName }) }), source.path) };
}

/** Anything else may be a template or the plugin's own settings. */
function isManifest(file: ManifestFile): boolean {
  const documents = writtenIn(file) ?? [];
  return (
    documents.length > 0 &&
    documents.every(
      ({ value }) =>
        isObject(value) &&
        ['apiVersion', 'kind'].every((key) => /^[\w./-]+$/.test(stringAt(value, key))) &&
        !isToolConfiguration(value, file.path, () => false),
    )
  );
}

/** A doubt about an Application would spread to all that it delivers, though the plugin never sees that. */
function asLeftToPlugin(file: ManifestFile): ManifestFile {
  const isOfApplications = declaredIn(file).every(({ id }) => /^Application(?:Set)?$/.test(id.kind));
  return { ...file, unknowns: joined(file.unknowns, isOfApplications ? FILLED_IN : OF_PLUGIN) };
}
