// What a cluster receives, as the files of a check: each with its set, its chain of delivery, and what was found on the way.
import type { Deliverer, ManifestFile } from '../../manifest/file.js';
import { mayHoldDeliverer } from '../../manifest/recognize.js';
import { joined, UNDELIVERED, type Unknowns } from '../../manifest/unknowns.js';
import type { Place } from '../../manifest/written.js';
import type { Lookups } from '../tool.js';
import type { Tree } from '../tree.js';
import type { Cluster } from './cluster.js';
import { isClusterFolder, type Unit } from './groups.js';
import { type Delivery, HERE, shownAs } from './pass.js';
import { remarksOn, unrenderedIn } from './remarks.js';
import { Scope } from './scope.js';
import { toolOf } from './tools.js';

export interface Receiving {
  set: string;
  others: Lookups;
  home: Tree;
  /** Nothing delivers its first objects, so the others are checked as if nothing delivered them either. */
  isOrphan: boolean;
  /** Why it may be no cluster at all. Then what is wrong with a delivery is only a warning. */
  doubt: string | undefined;
  /** For those of its first objects that name none. */
  namespace: string | undefined;
  isDelivered(unit: Unit): boolean;
  isInDownload(file: string): boolean;
  /** Undefined if the whole repository is checked. */
  isGiven: ((real: string) => boolean) | undefined;
}

export function filesReceivedBy(cluster: Cluster, receiving: Receiving): ManifestFile[] {
  const { group, pass } = cluster;
  const { set, doubt, isOrphan, namespace, isDelivered, isGiven, isInDownload } = receiving;
  const remarks = remarksOn(cluster, receiving);
  const unrendered = unrenderedIn(cluster);
  const scope = isGiven && new Scope(cluster, isGiven);
  const unknownsOf = ({ source }: ManifestFile): Unknowns | undefined => {
    if (isOrphan && !mayHoldDeliverer(source.text)) return UNDELIVERED;
    return doubt === undefined ? undefined : { mayBeCompleted: doubt, isPlaceholder: () => true };
  };
  const dressed = (file: ManifestFile, how: Partial<ManifestFile>): ManifestFile => ({
    ...file,
    ...how,
    isOwnCluster: how.destination !== undefined || cluster.isBootstrapped || isClusterFolder(group.name),
    unknowns: joined(file.unknowns, unknownsOf(file)),
    unrendered,
    remarks: allOf(file.remarks, remarks.get(file)),
    reported: file.reported ?? scope?.reportedIn(file),
  });
  // If a delivery failed before it got to its own declaration, that is still needed, to carry the finding.
  const firsts = [...group.files].flatMap(([unit, files]) =>
    isDelivered(unit) ? files.filter((file) => remarks.has(file)) : files,
  );
  const delivered = pass.deliveries.flatMap((delivery) => {
    const via = chainOf(delivery);
    const { deliverer, cluster: holder } = delivery;
    const download = {
      declaredAt: () => placeOf(delivery),
      isAppliedServerSide: () => toolOf(deliverer).appliesServerSide?.(deliverer, pass.received(holder)) ?? false,
      paths: pathsOf(delivery),
    };
    return delivery.parts.flatMap(({ files, destination }) =>
      files.map((file) =>
        dressed(file, {
          via,
          ...(destination === HERE ? { set } : { set: destination, destination }),
          ...(isInDownload(file.source.file) && { download }),
        }),
      ),
    );
  });
  const all = [...firsts.map((file) => dressed(file, { set, namespace })), ...delivered];
  return all.every(({ reported }) => reported?.size === 0) ? [] : all;
}

function chainOf({ deliverer: { id }, parent }: Delivery): Deliverer[] {
  return [...(parent ? chainOf(parent) : []), { kind: id.kind, namespace: id.namespace || undefined, name: id.name }];
}

function placeOf(delivery: Delivery): Place | undefined {
  const { written } = shownAs(delivery);
  return written.placeOf(['metadata', 'name']) ?? (delivery.parent && placeOf(delivery.parent));
}

function pathsOf(delivery: Delivery): string[] {
  return [shownAs(delivery).file.path, ...(delivery.parent ? pathsOf(delivery.parent) : [])];
}

function allOf(own: ManifestFile['remarks'], more: ManifestFile['remarks']): ManifestFile['remarks'] {
  if (!own || !more) return own ?? more;
  const keys = [...own.keys(), ...more.keys()];
  return new Map(keys.map((key) => [key, [...(own.get(key) ?? []), ...(more.get(key) ?? [])]]));
}
