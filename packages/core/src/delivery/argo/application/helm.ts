// A Helm source: the `helm template` that Argo CD would run.
import { joined } from '../../../manifest/unknowns.js';
import { show } from '../../../object/show.js';
import { missingPath } from '../../../rules/gitops.js';
import { outcomeOf } from '../../outcomes.js';
import type { Outcome } from '../../tool.js';
import { childOf } from '../../tree.js';
import { holdsUnknown, isUnknown, unknownAmong } from '../spec/placeholders.js';
import type { Location, Rendering } from './rendering.js';
import { valuesOf } from './values.js';

export async function renderHelm(location: Location, rendering: Rendering): Promise<Outcome> {
  const { tree, path: chart } = location;
  const { source, spec, deliverer, builder } = rendering;
  const options = source.at('helm');
  const field = source.at(source.at('chart').text ? 'chart' : 'path');
  const marker = tree.kindAt(chart) === 'file' ? chart : childOf(chart, 'Chart.yaml');
  if (!tree.kindAt(marker)) {
    const message = `the source has options for Helm, but ${show(chart || '.')} has no Chart.yaml`;
    return { findings: [field.refusal(missingPath, message)] };
  }

  const { values, settings, inputs, findings, unknowns: own } = await valuesOf(rendering, location);
  const release = options.at('releaseName').text || deliverer.id.name;
  const unknown = holdsUnknown(release, deliverer)
    ? field.unfollowed("the release's name has a placeholder whose value is not known; supply that with --var")
    : unknownAmong([options.at('kubeVersion')], deliverer);
  // With other values than these, the chart would not be what the cluster gets, so it counts as taken all the same.
  if (findings.length > 0 || unknown)
    return {
      inputs: [...inputs, tree.nameOf(marker).real],
      findings: unknown && findings.length === 0 ? [unknown] : findings,
    };

  const apiVersions = options
    .at('apiVersions')
    .items()
    .map(({ text }) => text);
  const hasUnknown = holdsUnknown([options.value ?? null, spec.at('destination').value ?? null], deliverer);
  const built = await builder.helm({
    tree,
    chart,
    release: release || 'release-name',
    namespace: options.at('namespace').text || spec.at('destination', 'namespace').text || 'default',
    mode: 'template',
    values,
    settings,
    kubeVersion: options.at('kubeVersion').text || undefined,
    apiVersions: apiVersions.length > 0 ? apiVersions : undefined,
    skipsCrds: options.at('skipCrds').isOn,
    skipsSchema: options.at('skipSchemaValidation').isOn,
    skipsHooks: options.at('skipTests').isOn ? 'tests' : undefined,
    unknowns: hasUnknown ? joined(own, { isPlaceholder: (name) => isUnknown(name, deliverer) }) : own,
  });
  return outcomeOf({ ...built, inputs: [...inputs, ...built.inputs] }, field.path, { unknowns: own });
}
