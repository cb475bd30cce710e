// Holds the object that rules see against the one in the server's answer to a create.
import { canonicalJson, isObject, type Json, type JsonObject, valueAt } from '../../packages/core/src/object/json.js';
import type { Kind } from './catalog.js';
import { type Path, showPath } from './changes/sites.js';
import type { Difference } from './compare.js';
import type { Shape } from './shape.js';

/** The server sets or clears these, whatever the manifest says. */
const SERVER_OWNED =
  /^\w+ (status|metadata\.(uid|generation|resourceVersion|selfLink|managedFields|(creation|deletion)(Timestamp|GracePeriodSeconds)))$|^CertificateSigningRequest spec\.(username|uid|groups|extra)$/;

/** Rules see it beside the `data` that it became, so that a finding can point to it. */
const KEPT_FOR_RULES = 'Secret stringData';

/** What is allocated, or added by an admission plugin. It is passed over only where we have nothing. */
const ADDED_BY_THE_CLUSTER = [
  /^\w+ metadata\.name$/,
  /^Service spec\.(clusterIPs?|ipFamilies|ipFamilyPolicy|healthCheckNodePort|ports\[\d+\]\.nodePort)\b/,
  /^Pod spec\.(priority|preemptionPolicy|tolerations\[\d+\])$/,
  /^(PersistentVolume|PersistentVolumeClaim|VolumeAttributesClass) metadata\.finalizers\[/,
  /^(ResourceSlice|DeviceTaintRule) .*\.timeAdded$/,
  /^Node spec\.taints\[/,
  /^Job (spec\.selector$|.*controller-uid\]?$)/,
];

export function compareDefaults(kind: Kind, theirs: Json, ours: JsonObject): Difference[] {
  const differences: Difference[] = [];
  const visit = (server: Json | undefined, keelguard: Json | undefined, shape: Shape | undefined, path: Path): void => {
    const place = `${kind.kind} ${showPath(path)}`;
    if (SERVER_OWNED.test(place) || place === KEPT_FOR_RULES) return;
    if (keelguard === undefined && ADDED_BY_THE_CLUSTER.some((pattern) => pattern.test(place))) return;
    // Go writes no difference between an empty list or map and none. A custom resource is kept as it came.
    const isGoValue = !kind.crd || path[0] === 'metadata';
    const empty = isGoValue ? emptyValueOf(shape) : undefined;
    const [left, right] = isGoValue ? [server ?? empty, keelguard ?? empty] : [server, keelguard];

    if (Array.isArray(left) && Array.isArray(right)) {
      for (let index = 0; index < Math.max(left.length, right.length); index++)
        visit(left[index], right[index], shape?.item, [...path, index]);
    } else if (isObject(left) && isObject(right)) {
      for (const key of new Set([...Object.keys(left), ...Object.keys(right)]))
        visit(valueAt(left, key), valueAt(right, key), shape?.child(key), [...path, key]);
    } else if (shown(left) !== shown(right)) {
      differences.push({ category: 'default', field: showPath(path), server: shown(left), keelguard: shown(right) });
    }
  };
  visit(theirs, ours, kind.shape, []);
  return differences;
}

/** The schema gives a zero as the default of each field that Go writes even when it is not set. */
function emptyValueOf(shape: Shape | undefined): Json | undefined {
  if (shape?.isItem) return undefined;
  if (shape?.type === 'list') return [];
  if (shape?.type === 'map') return {};
  const zero = shape?.schema.default;
  return zero === '' || zero === 0 || zero === false ? zero : undefined;
}

function shown(value: Json | undefined): string {
  return value === undefined ? 'absent' : canonicalJson(value);
}
