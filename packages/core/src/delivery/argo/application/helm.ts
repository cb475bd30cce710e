// A Helm source: the `helm template` that Argo CD would run.
import { joined, type Unknowns } from '../../../manifest/unknowns.js';
import { show } from '../../../object/show.js';
import { missingPath } from '../../../rules/gitops.js';
import { isOfUnknown } from '../../lacks.js';
import { findingOf, outcomeOf } from '../../outcomes.js';
import type { Outcome } from '../../tool.js';
import { childOf } from '../../tree.js';
import { Field } from '../spec/field.js';
import { holdsUnknown, isUnknown, unknownAmong } from '../spec/placeholders.js';
import type { Location, Rendering } from './rendering.js';
import { approximate, mayChangeAnything } from './unseen.js';
import { valuesOf } from './values.js';

const OF_UNKNOWN_VALUES = 'values that are not at hand may change that';

/** @param doubt is there if the real render is known to be another */
export async function renderHelm(location: Location, rendering: Rendering, doubt?: Unknowns): Promise<Outcome> {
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
  const obstacles = unknown && findings.length === 0 ? [unknown] : findings;
  const isApproximate = obstacles.length > 0 || doubt !== undefined;

  const apiVersions = options
    .at('apiVersions')
    .items()
    .map(({ text }) => text);
  const hasUnknown = holdsUnknown([options.value ?? null, spec.at('destination').value ?? null], deliverer);
  const built = await builder.helm({
    tree,
    chart,
    release: (!holdsUnknown(release, deliverer) && release) || 'release-name',
    namespace: options.at('namespace').text || spec.at('destination', 'namespace').text || 'default',
    mode: 'template',
    values,
    settings,
    kubeVersion: (!unknown && options.at('kubeVersion').text) || undefined,
    apiVersions: apiVersions.length > 0 ? apiVersions : undefined,
    skipsCrds: options.at('skipCrds').isOn,
    skipsSchema: options.at('skipSchemaValidation').isOn || isApproximate,
    skipsHooks: options.at('skipTests').isOn ? 'tests' : undefined,
    unknowns: hasUnknown ? joined(own, { isPlaceholder: (name) => isUnknown(name, deliverer) }) : own,
  });
  const outcome = outcomeOf({ ...built, inputs: [...inputs, ...built.inputs] }, field.path, { unknowns: own });
  if (isApproximate) {
    // The chart counts as taken in any case, since no cluster gets it with its own values alone.
    // The values files of its environments do not, though a template that reads .Files may draw on any file.
    const parts = ['templates', 'crds', 'charts', 'values.yaml'].map((name) => tree.nameOf(childOf(chart, name)).real);
    const drawnOn = built.inputs.filter((real) => parts.some((part) => real.startsWith(part)));
    const taken = { inputs: [...inputs, ...drawnOn, tree.nameOf(marker).real], findings: obstacles };
    const isSound = obstacles.every(({ rule }) => isOfUnknown(rule));
    return isSound ? { ...approximate(outcome, doubt ?? mayChangeAnything(OF_UNKNOWN_VALUES)), ...taken } : taken;
  }
  const misnamed = built.failures.find(({ isOfReleaseName }) => isOfReleaseName);
  if (!misnamed) return outcome;
  const name = options.at('releaseName').text
    ? options.at('releaseName')
    : new Field(deliverer.written).at('metadata', 'name');
  return { ...outcome, findings: [findingOf({ ...misnamed, place: name.written.placeOf([]) }, name.path, 0)] };
}
