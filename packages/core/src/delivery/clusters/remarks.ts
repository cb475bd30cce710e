// What is found about the Flux and Argo CD objects of a cluster, once all of it has been followed.
import type { ManifestFile } from '../../manifest/file.js';
import type { InputFinding } from '../../manifest/read.js';
import { stringAt } from '../../object/json.js';
import { getOrCreate } from '../../object/maps.js';
import { show } from '../../object/show.js';
import { missingPath } from '../../rules/gitops.js';
import { notRendered } from '../../rules/rendering.js';
import type { Lookups } from '../tool.js';
import { atHandIn, type Cluster } from './cluster.js';
import { pathsOf } from './groups.js';
import { layered } from './inventory.js';
import { type Delivery, shownAs } from './pass.js';
import { toolOf } from './tools.js';

/** @param doubt makes each of them a warning */
export function remarksOn(
  cluster: Cluster,
  others: Lookups,
  doubt: string | undefined,
): Map<ManifestFile, Map<string, InputFinding[]>> {
  const { group, pass, isBootstrapped } = cluster;
  const atHand = atHandIn(group, others);
  const isComplete =
    isBootstrapped && !pass.deliveries.some((one) => !toolOf(one.deliverer).isLast && isUnrendered(one));
  const branchesLikeOurs = new Set(pass.deliveries.filter(hasFoundItsFolder).map(({ branch }) => branch));
  const remarks = new Map<ManifestFile, Map<string, InputFinding[]>>();
  for (const delivery of pass.deliveries) {
    const { deliverer, parts, branch } = delivery;
    const settled = { ...layered([pass.received(delivery.cluster), atHand]), isComplete };
    const findings = [
      ...parts.flatMap((part) => part.findings ?? []),
      ...(toolOf(deliverer).inspect?.(deliverer, settled) ?? []),
    ];
    if (findings.length === 0) continue;
    // A branch may be a line of its own, such as a tenant's, with other folders than the working tree has.
    const isOtherLine = branch !== undefined && !branchesLikeOurs.has(branch);
    const doubtAbout = ({ rule }: InputFinding): string | undefined =>
      isOtherLine && (rule === missingPath.id || !namesFolder(delivery))
        ? `this is the working tree, and the branch ${show(branch)} may differ`
        : (doubt ?? deliverer.file.unknowns?.mayBeCompleted);
    const { file, key } = shownAs(delivery);
    getOrCreate(remarks, file, () => new Map()).set(
      key,
      findings.map((one) => doubted(one, doubtAbout(one))),
    );
  }
  return remarks;
}

/** The names that the objects of the unrendered releases and applications are likely to have. */
export function unrenderedIn({ pass }: Cluster): string[] {
  return pass.deliveries
    .filter(isUnrendered)
    .flatMap(({ deliverer: { id, object } }) => [
      id.name,
      stringAt(object, 'spec', 'releaseName'),
      stringAt(object, 'spec', 'source', 'helm', 'releaseName'),
    ])
    .filter(Boolean);
}

function isUnrendered({ parts }: Delivery): boolean {
  return parts.some(({ findings }) => findings?.some(({ isNotRendered }) => isNotRendered));
}

function namesFolder({ deliverer }: Delivery): boolean {
  return pathsOf(deliverer).some(Boolean);
}

function hasFoundItsFolder(delivery: Delivery): boolean {
  return namesFolder(delivery) && delivery.parts.some(({ files }) => files.length > 0);
}

function doubted(finding: InputFinding, why: string | undefined): InputFinding {
  if (why === undefined || finding.rule === notRendered.id) return finding;
  return { ...finding, isUncertain: true, message: `${finding.message} (${why})` };
}
