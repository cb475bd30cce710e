// A source's name in the cluster, and the marks by which it knows its own.
import { createHash } from 'node:crypto';
import { appOfTrackingId, formatTrackingId } from '@keelguard/core/labels/instance/tracking-id';
import { applyEdits } from '@keelguard/core/object/edit';
import type { KubeObject } from '@keelguard/core/object/identity';
import { annotationOn, labelOn } from '@keelguard/core/object/metadata';
import { dnsSubdomainProblem } from '@keelguard/core/object/names';
import { parseNamespace } from '@keelguard/core/object/namespace';
import { SYNC_PARENT_LABEL, SYNC_PARENT_PREFIX } from '@keelguard/core/object/provided';
import { show } from '@keelguard/core/object/show';
import { UserError } from '@keelguard/core/object/user-error';

export const FIELD_MANAGER = 'keelguard';
export const PARENT_ID = SYNC_PARENT_LABEL;
export const PART_OF = 'applyset.kubernetes.io/part-of';
export const TRACKING_ID = 'keelguard.dev/tracking-id';
export const PRUNE = 'keelguard.dev/prune';
export const FENCE = 'keelguard.dev/fence';

export class ApplySet {
  readonly id: string;
  /** The name of the parent and of the Lease. */
  readonly recordName: string;

  /** @throws UserError */
  constructor(
    readonly source: string,
    readonly namespace: string,
  ) {
    parseNamespace(namespace);
    this.recordName = `${SYNC_PARENT_PREFIX}${source}`;
    const problem =
      dnsSubdomainProblem(typeof source === 'string' ? source : '') ??
      dnsSubdomainProblem(this.recordName)?.replace(/^/, `with "${SYNC_PARENT_PREFIX}" before it `);
    if (problem) throw new UserError(`the source's name ${show(source)} ${problem}`);
    const hash = createHash('sha256').update(`${this.recordName}.${namespace}.ConfigMap.`).digest('base64url');
    this.id = `applyset-${hash}-v1`;
  }

  /** The object must have its namespace, if its kind has one. */
  mark(object: KubeObject): KubeObject {
    return applyEdits(object, [
      { path: ['metadata', 'labels', PART_OF], value: this.id },
      { path: ['metadata', 'annotations', TRACKING_ID], value: formatTrackingId(this.source, object, this.namespace) },
    ]);
  }

  /** The label alone proves nothing: operators copy it to their children. */
  owns(object: KubeObject): boolean {
    return labelOn(object, PART_OF) === this.id && sourceNamedBy(object) === this.source;
  }

  /** Says whose an object is that this source does not own, in words that follow its name. */
  describeOwner(object: KubeObject): string {
    const [partOf, source] = [labelOn(object, PART_OF), sourceNamedBy(object)];
    if (partOf === this.id) {
      const trackingId = annotationOn(object, TRACKING_ID);
      return `has this source's label, but ${trackingId ? `the tracking id ${show(trackingId)}, which is not its own` : 'no tracking id'}`;
    }
    if (!partOf) return 'belongs to no source';
    if (!source) return `has the label of the ApplySet ${show(partOf)}`;
    return `belongs to the source ${show(source)}${source === this.source ? ' of another namespace' : ''}`;
  }
}

/** The source of which it is a member, in whatever namespace. */
export function sourceOwning(object: KubeObject): string | undefined {
  return labelOn(object, PART_OF) ? sourceNamedBy(object) : undefined;
}

function sourceNamedBy(object: KubeObject): string | undefined {
  return appOfTrackingId(annotationOn(object, TRACKING_ID), object);
}
