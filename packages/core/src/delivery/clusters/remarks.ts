// What is found about the Flux and Argo CD objects of a cluster, once all of it has been followed.
import type { ManifestFile } from '../../manifest/file.js';
import type { InputFinding } from '../../manifest/read.js';
import { stringAt } from '../../object/json.js';
import { getOrCreate } from '../../object/maps.js';
import { show } from '../../object/show.js';
import { dependsOn, missingSource } from '../../rules/gitops.js';
import { nearPath } from '../absent.js';
import type { Declared } from '../declared.js';
import { isOfUnknown } from '../lacks.js';
import type { Tree } from '../tree.js';
import { atHandIn, type Cluster } from './cluster.js';
import { isClusterFolder, pathsOf } from './groups.js';
import { layered } from './inventory.js';
import { type Delivery, shownAs } from './pass.js';
import type { Receiving } from './received.js';
import { toolOf } from './tools.js';

/** @param doubt makes each of them a warning */
export function remarksOn(
  cluster: Cluster,
  { others, doubt, home, isInDownload }: Pick<Receiving, 'others' | 'doubt' | 'home' | 'isInDownload'>,
): Map<ManifestFile, Map<string, InputFinding[]>> {
  const { group, pass, isBootstrapped } = cluster;
  const atHand = atHandIn(group, others);
  const isFollowed = !pass.deliveries.some(mayHideDeliverers);
  const firsts = new Set([...group.files.values()].flat());
  const isAmongFirst = ({ file }: Declared): boolean => firsts.has(file);
  const known = {
    isFollowed,
    isComplete: isBootstrapped && isFollowed,
    hasOwnFolder: isClusterFolder(group.name),
    isAmongFirst,
  };
  const branchesLikeOurs = new Set(pass.deliveries.filter(hasFoundItsFolder).map(({ branch }) => branch));
  const remarks = new Map<ManifestFile, Map<string, InputFinding[]>>();
  for (const delivery of pass.deliveries) {
    const { deliverer, parts, branch } = delivery;
    const settled = { ...layered([pass.received(delivery.cluster), atHand]), ...known };
    const findings = [
      ...parts.flatMap((part) => part.findings ?? []),
      ...(toolOf(deliverer).inspect?.(deliverer, settled) ?? []),
    ];
    if (findings.length === 0) continue;
    const isOtherLine = branch !== undefined && !branchesLikeOurs.has(branch) && !fitsWorkingTree(delivery, home);
    const doubtAbout = ({ rule }: InputFinding): string | undefined =>
      isOtherLine && rule !== missingSource.id && rule !== dependsOn.id
        ? `this is the working tree, and the branch ${show(branch)} may differ`
        : (doubt ?? deliverer.file.unknowns?.mayBeCompleted);
    const { file, key } = shownAs(delivery);
    getOrCreate(remarks, file, () => new Map()).set(
      key,
      findings.map((one) => {
        // The object that delivers a download has a line, which a file of the download has not.
        const place = one.place && !isInDownload(one.place.document.source.file) ? one.place : undefined;
        return doubted({ ...one, place }, doubtAbout(one));
      }),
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

/** What is certain to fail delivers nothing, and so hides nothing. */
function mayHideDeliverers({ deliverer, parts }: Delivery): boolean {
  const findings = toolOf(deliverer).isLast ? [] : parts.flatMap(({ findings = [] }) => findings);
  return findings.some(({ rule, isNotRendered, isUncertain }) => isNotRendered && (isOfUnknown(rule) || isUncertain));
}

/** A branch may be a line of its own, such as a tenant's, with other folders than the working tree has. */
function fitsWorkingTree({ deliverer }: Delivery, home: Tree): boolean {
  const tops = pathsOf(deliverer).map((path) => path.replace(/\/.*/, ''));
  return (
    toolOf(deliverer).isLast ||
    tops.some((top) => top !== '' && (home.kindAt(top) ?? nearPath(home, top)) !== undefined)
  );
}

function namesFolder({ deliverer }: Delivery): boolean {
  return pathsOf(deliverer).some(Boolean);
}

function hasFoundItsFolder(delivery: Delivery): boolean {
  return namesFolder(delivery) && delivery.parts.some(({ files }) => files.length > 0);
}

function doubted(finding: InputFinding, why: string | undefined): InputFinding {
  if (why === undefined || isOfUnknown(finding.rule)) return finding;
  return { ...finding, isUncertain: true, message: `${finding.message} (${why})` };
}
