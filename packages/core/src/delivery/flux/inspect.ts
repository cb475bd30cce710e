// The references of a Flux object that lead nowhere, or in a circle.
import type { InputFinding } from '../../manifest/read.js';
import { describeObject, identityKey } from '../../object/identity.js';
import { stringAt } from '../../object/json.js';
import { listed, show } from '../../object/show.js';
import { dependsOn, missingSource } from '../../rules/gitops.js';
import type { Declared } from '../declared.js';
import type { Settled } from '../tool.js';
import { ARTIFACT_KINDS } from './artifact.js';
import { outputsFor, outputsIn } from './artifact-generator.js';
import { chartKindsOf } from './chart.js';
import { HELM_RELEASE } from './kinds.js';
import { remark } from './obstacle.js';
import {
  describeMissing,
  hintFor,
  includesOf,
  isUndeclaredBootstrap,
  isUnknowable,
  type Reference,
  referencesIn,
  sourceOf,
  targetOf,
} from './references.js';
import { isUnknown } from './unknown-text.js';

/** Those of its source, and of the sources that this is made of. */
export function sourceFaults(deliverer: Declared, cluster: Settled): InputFinding[] {
  const first = sourceOf(deliverer);
  if (!first) return [];
  const findings: InputFinding[] = [];
  const seen = new Set<object>();
  const report = (reference: Reference, key: string, message: string, isCertain: boolean, isLost = true): void => {
    const place = reference === first ? undefined : reference.holder.written.placeOf([...reference.field, key]);
    const finding = remark(missingSource, [...first.field, key], message);
    findings.push({
      ...finding,
      place,
      isUncertain: !isCertain,
      isNotRendered: isLost && !findings.some((one) => one.isNotRendered),
    });
  };
  const visit = (reference: Reference): void => {
    if (isUnknowable(reference) || isUndeclaredBootstrap(reference, cluster)) return;
    const kinds = kindsFor(reference);
    if (!kinds.includes(reference.kind)) {
      report(reference, 'kind', `Flux takes only ${listed(kinds, 'or')} here, and not ${show(reference.kind)}`, true);
      return;
    }
    const isExternal = reference.kind === 'ExternalArtifact';
    const generator = isExternal ? outputsFor(reference, cluster)[0]?.generator : undefined;
    const source = generator ?? targetOf(reference, cluster);
    if (source && seen.size < seen.add(source.object).size)
      [...referencesIn(source, 'sources'), ...includesOf(source), sourceOf(source) ?? []].flat().forEach(visit);
    if (source?.file.unknowns?.isUndelivered && cluster.isComplete && !cluster.isAmongFirst(source)) {
      const message = `nothing delivers ${describeObject(source.id)}, which is declared in ${source.file.source.file}`;
      report(reference, 'name', message, false, false);
    }
    if (source) return;
    const outputs = isExternal ? outputsIn(reference.namespace, cluster).map(({ name }) => name) : [];
    // Any controller may make an ExternalArtifact, and helm-controller makes HelmCharts.
    const mayBeMade = isExternal
      ? outputs.length === 0
      : reference.kind === 'HelmChart' && isOfRelease(reference, cluster);
    report(
      reference,
      'name',
      describeMissing(reference, cluster, outputs),
      !mayBeMade && isCertainlyMissing(reference, cluster, hintFor(reference, cluster, outputs) !== ''),
    );
  };
  visit(first);
  return findings;
}

export function dependencyFaults(deliverer: Declared, cluster: Settled): InputFinding[] {
  return dependenciesOf(deliverer).flatMap((reference) => {
    const field = [...reference.field, 'name'];
    if (!targetOf(reference, cluster)) {
      const isUncertain = !isCertainlyMissing(
        reference,
        cluster,
        cluster.hasOwnFolder || hintFor(reference, cluster) !== '',
      );
      return { ...remark(dependsOn, field, describeMissing(reference, cluster)), isUncertain };
    }
    const loop = wayBack(reference, cluster);
    if (!loop) return [];
    const names = [deliverer.id.name, ...loop].join(' -> ');
    return remark(dependsOn, field, `these wait for each other, so none of them is ever applied: ${names}`);
  });
}

function kindsFor(reference: Reference): readonly string[] {
  const { kind } = reference.holder.id;
  if (kind === HELM_RELEASE.kind || kind === 'HelmChart') return chartKindsOf(reference);
  return kind === 'ArtifactGenerator' ? [...ARTIFACT_KINDS, 'HelmChart'] : ARTIFACT_KINDS;
}

function isOfRelease({ name }: Reference, cluster: Settled): boolean {
  return cluster.list(HELM_RELEASE).some(({ id }) => name.endsWith(`${id.namespace}-${id.name}`));
}

/** @param isNotMadeElsewhere something speaks against its being applied by hand or by Terraform */
function isCertainlyMissing(reference: Reference, cluster: Settled, isNotMadeElsewhere: boolean): boolean {
  // This chart makes a source and Kustomizations, and is hardly ever at hand.
  const isSyncChart = ({ object }: Declared): boolean =>
    [stringAt(object, 'spec', 'chart', 'spec', 'chart'), stringAt(object, 'spec', 'chartRef', 'name')].includes(
      'flux2-sync',
    );
  return (
    (cluster.isComplete || (cluster.isFollowed && isNotMadeElsewhere)) &&
    !cluster.list(reference).some((other) => isUnknown(other, other.id.name, other.id.namespace)) &&
    !cluster.list(HELM_RELEASE).some(isSyncChart)
  );
}

function dependenciesOf(holder: Declared): Reference[] {
  return referencesIn(holder, 'dependsOn', holder.id).filter((one) => one.name !== '' && !isUnknowable(one));
}

/** The names on the shortest way from a dependency back to its holder. */
function wayBack(first: Reference, cluster: Settled): string[] | undefined {
  const seen = new Set<string>();
  const queue = [{ reference: first, names: [first.name] }];
  for (const { reference, names } of queue) {
    // With an expression of its own, an object need not wait until the other is ready.
    if (reference.holder.written.at(...reference.field, 'readyExpr').value) continue;
    const next = targetOf(reference, cluster);
    if (!next || seen.size === seen.add(identityKey(next.id)).size) continue;
    if (identityKey(next.id) === identityKey(first.holder.id)) return names;
    queue.push(...dependenciesOf(next).map((one) => ({ reference: one, names: [...names, one.name] })));
  }
  return undefined;
}
