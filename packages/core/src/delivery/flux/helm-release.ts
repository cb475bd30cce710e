// Flux's HelmRelease: what helm-controller installs.
import { createHash } from 'node:crypto';
import type { InputFinding } from '../../manifest/read.js';
import { Written } from '../../manifest/written.js';
import { type FieldPath, valueIn } from '../../object/field-path.js';
import { stringAt, valueAt } from '../../object/json.js';
import { badValues } from '../../rules/gitops.js';
import type { Declared } from '../declared.js';
import { mergedValues } from '../merge-values.js';
import { findingOf, outcomeOf } from '../outcomes.js';
import type { Lookups, Outcome, Surroundings, Tool } from '../tool.js';
import { destinationOf, ownerLabelFaults, withCommonMetadata } from './applying.js';
import { type Chart, chartOf } from './chart.js';
import { controllerIn } from './controllers.js';
import { edited } from './edits.js';
import { withoutIdleHooks } from './hooks.js';
import { dependencyFaults, sourceFaults } from './inspect.js';
import { syncOf } from './instance.js';
import { HELM_RELEASE } from './kinds.js';
import { Obstacle, orObstacle } from './obstacle.js';
import { type Reference, sourceOf, targetOf } from './references.js';
import { storeFaults } from './stores.js';
import { unsourced } from './unsourced.js';
import { ReleaseValues, valuesFromOf } from './values.js';

const MAX_NAME = 53;
const HASH_LENGTH = 12;
/** Flux 2.8 came with Helm 4. */
const FIRST_SERVER_SIDE_MINOR = 8;

export const helmRelease: Tool = {
  ...HELM_RELEASE,
  isLast: true,
  pathsOf: ({ object }) => [stringAt(object, 'spec', 'values', 'instance', 'sync', 'path')].filter(Boolean),
  async follow(release, surroundings) {
    const source = sourceOf(release);
    const isNamed = source?.field.includes('chartRef') || stringAt(release.object, 'spec', 'chart', 'spec', 'chart');
    if (!source || !isNamed) return unsourced(release);
    const values = new ReleaseValues(release, surroundings);
    const field = source.field.slice(0, 2);
    const chart = await orObstacle(chartOf(source, surroundings));
    const outcomes =
      chart instanceof Obstacle
        ? [{ findings: chart.findingsAt(field) }, ...(await instanceIn(source, values, surroundings))]
        : [await installed(release, chart, values, field, surroundings)];
    const destination = destinationOf(release);
    return [
      ...outcomes.map((outcome) => ({ ...outcome, destination })),
      { uses: values.uses, findings: values.findings },
    ];
  },
  standsAlone(release, beside) {
    const source = sourceOf(release);
    return !!source && ['HelmRepository', 'OCIRepository'].includes(source.kind) && !!targetOf(source, beside);
  },
  appliesServerSide({ object }, cluster) {
    if (valueAt(object, 'spec', 'upgrade', 'serverSideApply') === 'enabled') return true;
    const own = valueAt(object, 'spec', 'install', 'serverSideApply');
    if (typeof own === 'boolean') return own;
    const { minor = 0, gate } = controllerIn(cluster, 'helm-controller');
    return minor >= FIRST_SERVER_SIDE_MINOR && !gate('UseHelm3Defaults');
  },
  inspect: (release, cluster) => [
    ...sourceFaults(release, cluster),
    ...dependencyFaults(release, cluster),
    ...storeFaults(badValues, valuesFromOf(release), cluster),
    ...ownerLabelFaults(release),
  ],
};

export function releaseNameOf({ object, id }: Pick<Declared, 'object' | 'id'>): string {
  const target = stringAt(object, 'spec', 'targetNamespace');
  const written = stringAt(object, 'spec', 'releaseName') || (target ? `${target}-${id.name}` : id.name);
  const name = withStandIns(written);
  if (name.length <= MAX_NAME) return name;
  const hash = createHash('sha256').update(name).digest('hex');
  return `${name.slice(0, MAX_NAME - HASH_LENGTH - 1)}-${hash.slice(0, HASH_LENGTH)}`;
}

/** Helm would refuse a name with a placeholder. A short word breaks no limit of length. */
function withStandIns(name: string): string {
  return name.replace(/\$\{[^}]*\}/g, 'x');
}

function namespaceOf({ object, id }: Declared): string {
  return stringAt(object, 'spec', 'targetNamespace') || id.namespace;
}

async function installed(
  release: Declared,
  { tree, path, defaults, inputs, uses }: Chart,
  values: ReleaseValues,
  field: FieldPath,
  { builder }: Surroundings,
): Promise<Outcome> {
  const spec = release.written.at('spec');
  const setting = (...keys: string[]): unknown => valueAt(spec.value, ...keys);
  const installsCrds = (setting('install', 'crds') ?? (setting('install', 'skipCRDs') ? 'Skip' : '')) !== 'Skip';
  const { unknowns } = values;
  const namespace = namespaceOf(release);
  const built = await builder.helm({
    tree,
    chart: path,
    release: releaseNameOf(release),
    namespace: withStandIns(namespace) || 'default',
    mode: 'install',
    defaults,
    values: values.layers,
    settings: values.settings,
    postRenderers: spec
      .at('postRenderers')
      .items()
      .filter(({ value }) => valueAt(value, 'kustomize'))
      .map((renderer) => edited(new Written({}), renderer.at('kustomize')))
      .filter(({ value }) => Object.keys(Object(value)).length > 0),
    skipsCrds: !installsCrds && (setting('upgrade', 'crds') ?? 'Skip') === 'Skip',
    skipsSchema: ['install', 'upgrade'].some((action) => setting(action, 'disableSchemaValidation') === true),
    unknowns,
  });
  const { files = [] } = outcomeOf(built, field, {
    installer: 'Helm',
    isFilled: true,
    unknowns,
    ...(namespace && { namespace }),
  });
  const findings = built.failures.map((failure, index): InputFinding => {
    const own = failure.refusedValue && ['spec', 'values', ...failure.refusedValue];
    const isOwn = own && valueIn(own, release.object) !== undefined;
    return findingOf(failure, isOwn ? own : own ? ['spec', 'values'] : field, index);
  });
  return {
    files: withCommonMetadata(withoutIdleHooks(files, release), release),
    inputs: [...built.inputs, ...inputs],
    uses: [...uses, ...values.uses],
    findings: [...findings, ...(built.warnings ?? []).map((warning) => ({ ...warning, field }))],
  };
}

/** Where the chart flux-instance is not at hand, its values still are the spec of the FluxInstance that it makes. */
async function instanceIn(source: Reference, values: ReleaseValues, surroundings: Surroundings): Promise<Outcome[]> {
  const { layers } = values;
  const instance = valueAt(mergedValues(layers.map(({ value }) => value)), 'instance');
  if (!stringAt(instance, 'sync', 'url') || !isInstanceChart(source, surroundings)) return [];
  const spec = new Written(instance, (field) =>
    layers.findLast((layer) => layer.at('instance', ...field).value !== undefined)?.placeOf(['instance', ...field]),
  );
  return syncOf(source.holder, spec, namespaceOf(source.holder), surroundings);
}

function isInstanceChart(source: Reference, lookups: Lookups): boolean {
  const spec = valueAt(targetOf(source, lookups)?.object, 'spec');
  const names = [
    stringAt(source.holder.object, 'spec', 'chart', 'spec', 'chart'),
    stringAt(spec, 'url'),
    stringAt(spec, 'chart'),
  ];
  return [...names, source.name].some((name) => /(?:^|\/)flux-instance\/?$/.test(name));
}
