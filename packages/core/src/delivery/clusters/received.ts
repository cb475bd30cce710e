// What a cluster receives, as the files of a check: each with its set, its chain of delivery, and what was found on the way.
import type { Deliverer, ManifestFile } from '../../manifest/file.js';
import type { InputFinding } from '../../manifest/read.js';
import { joined } from '../../manifest/unknowns.js';
import { getOrCreate } from '../../object/maps.js';
import type { Lookups } from '../tool.js';
import { atHandIn, type Cluster } from './cluster.js';
import type { Unit } from './groups.js';
import { layered } from './inventory.js';
import { type Delivery, HERE, shownAs } from './pass.js';
import { Scope } from './scope.js';
import { toolOf } from './tools.js';

export interface Receiving {
  set: string;
  others: Lookups;
  /** Why it may be no cluster at all. Then what is wrong with a delivery is only a warning. */
  doubt: string | undefined;
  isDelivered(unit: Unit): boolean;
  /** Undefined if the whole repository is checked. */
  isGiven: ((real: string) => boolean) | undefined;
}

export function filesReceivedBy(cluster: Cluster, receiving: Receiving): ManifestFile[] {
  const { group, pass } = cluster;
  const { set, doubt, isDelivered, isGiven } = receiving;
  const remarks = remarksOn(cluster, receiving);
  const scope = isGiven && new Scope(cluster, isGiven);
  const dressed = (file: ManifestFile, how: Partial<ManifestFile>): ManifestFile => ({
    ...file,
    ...how,
    unknowns: doubt ? joined(file.unknowns, { mayBeCompleted: doubt, isPlaceholder: () => true }) : file.unknowns,
    remarks: remarks.get(file),
    reported: file.reported ?? scope?.reportedIn(file),
  });
  // If a delivery failed before it got to its own declaration, that is still needed, to carry the finding.
  const firsts = [...group.files].flatMap(([unit, files]) =>
    isDelivered(unit) ? files.filter((file) => remarks.has(file)) : files,
  );
  const delivered = pass.deliveries.flatMap((delivery) => {
    const via = chainOf(delivery);
    return delivery.parts.flatMap(({ files, destination }) =>
      files.map((file) => dressed(file, { via, set: destination === HERE ? set : destination })),
    );
  });
  const all = [...firsts.map((file) => dressed(file, { set })), ...delivered];
  return all.every(({ reported }) => reported?.size === 0) ? [] : all;
}

function remarksOn(cluster: Cluster, { others, doubt }: Receiving): Map<ManifestFile, Map<string, InputFinding[]>> {
  const { group, pass, isBootstrapped } = cluster;
  const atHand = atHandIn(group, others);
  const hidesMore = ({ deliverer, parts }: Delivery): boolean =>
    !toolOf(deliverer).isLast && parts.some(({ findings }) => findings?.some(({ isNotRendered }) => isNotRendered));
  const isComplete = isBootstrapped && !pass.deliveries.some(hidesMore);
  const remarks = new Map<ManifestFile, Map<string, InputFinding[]>>();
  for (const delivery of pass.deliveries) {
    const { deliverer, parts } = delivery;
    const settled = { ...layered([pass.received(delivery.cluster), atHand]), isComplete };
    const findings = [
      ...parts.flatMap((part) => part.findings ?? []),
      ...(toolOf(deliverer).inspect?.(deliverer, settled) ?? []),
    ];
    if (findings.length === 0) continue;
    const { file, key } = shownAs(delivery);
    const why = doubt ?? deliverer.file.unknowns?.mayBeCompleted;
    getOrCreate(remarks, file, () => new Map()).set(
      key,
      why ? findings.map((one) => ({ ...one, isUncertain: true })) : findings,
    );
  }
  return remarks;
}

function chainOf({ deliverer: { id }, parent }: Delivery): Deliverer[] {
  return [...(parent ? chainOf(parent) : []), { kind: id.kind, namespace: id.namespace || undefined, name: id.name }];
}
