// A chart that a kustomization renders, by `helmCharts` or by a generator.
import type { Written } from '../../manifest/written.js';
import { inflatedRemoteOf } from '../remote-base.js';
import { NOTHING, option, optionText } from './editing.js';
import type { Folder } from './folder.js';
import { ChartRelease } from './release.js';
import { layered } from './values.js';

/** Its files are read only if one of its objects is traced. */
export function inflatedChart(config: Written, chartHome: string, folder: Folder): () => ChartRelease {
  let release: ChartRelease | undefined;
  return () => {
    release ??= releaseOf(config, chartHome || 'charts', folder);
    return release;
  };
}

function releaseOf(config: Written, chartHome: string, folder: Folder): ChartRelease {
  const [name, version] = [optionText(config, 'name'), optionText(config, 'version')];
  const home = version && optionText(config, 'repo') ? `${chartHome}/${name}-${version}` : chartHome;
  const read = (path: Written): Written | undefined => folder.load(path)?.documents[0];
  const inline = option(config, 'valuesInline');
  const additional = option(config, 'additionalValuesFiles').items();
  return new ChartRelease(
    folder.chartAt(`${home}/${name}`) ??
      folder.chartFrom(
        inflatedRemoteOf(optionText(config, 'repo'), name, version, option(config, 'devel').value === true),
      ),
    optionText(config, 'releaseName') || 'release-name',
    (defaults) => {
      const file = read(option(config, 'valuesFile')) ?? defaults;
      const how = optionText(config, 'valuesMerge');
      const own = how === 'merge' ? [inline, file] : how === 'replace' && inline.value ? [inline] : [file, inline];
      return layered([defaults, ...own, ...additional.map((path) => read(path) ?? NOTHING)]);
    },
  );
}
