import { setOwn } from '../../../object/json.js';
import type { core } from '../../../release/types.js';
import { type Defaulter, type Defaults, drop, dropUnless, inTurn, roundResources } from './defaulter.js';

const secret: Defaulter<core.Secret> = (value) => {
  value.type ??= 'Opaque';
  // Unlike on the server, stringData stays, so that a finding can point to where a key was written.
  for (const [key, text] of Object.entries(value.stringData ?? {})) {
    value.data ??= {};
    setOwn(value.data, key, Buffer.from(text).toString('base64'));
  }
};

const namespace: Defaulter<core.Namespace> = ({ metadata, spec }, { old }) => {
  if (metadata.name) metadata.labels = { ...metadata.labels, 'kubernetes.io/metadata.name': metadata.name };
  // Only a subresource changes the finalizers of a namespace that exists.
  const finalizers = (old ? (old as core.Namespace).spec : spec).finalizers ?? [];
  spec.finalizers = finalizers.includes('kubernetes') ? [...finalizers] : [...finalizers, 'kubernetes'];
};

const limitRangeItem: Defaulter<core.LimitRangeItem> = (item) => {
  for (const amounts of [item.max, item.min, item.default, item.defaultRequest, item.maxLimitRequestRatio])
    roundResources(amounts);
  if (item.type !== 'Container') return;
  if (item.max) item.default = { ...item.max, ...item.default };
  if (item.default || item.min) item.defaultRequest = { ...item.min, ...item.default, ...item.defaultRequest };
};

/** Where the two fields disagree, the older one wins. */
const podRanges: Defaulter<core.NodeSpec> = (spec) => {
  const [first] = spec.podCIDRs ?? [];
  if (spec.podCIDR && spec.podCIDR !== first) spec.podCIDRs = [spec.podCIDR];
  else if (first) spec.podCIDR = first;
};

const nodeResources: Defaulter<core.NodeStatus> = (status) => {
  roundResources(status.capacity);
  roundResources(status.allocatable);
  if (status.capacity) status.allocatable ??= { ...status.capacity };
};

export const CONFIG_DEFAULTS: Defaults = {
  'core.v1.Secret': secret,
  'core.v1.Namespace': namespace,
  'core.v1.LimitRangeItem': limitRangeItem,
  'core.v1.ResourceQuotaSpec': ({ hard }) => roundResources(hard),
  'core.v1.ServiceAccount': (account) => {
    if (account.secrets) account.secrets = account.secrets.map(({ name }) => (name ? { name } : {}));
  },
  'core.v1.NodeSpec': inTurn(
    podRanges,
    drop('configSource'),
    dropUnless('InPlacePodVerticalScalingSchedulerPreemption', 'podPreemptionPolicy'),
  ),
  'core.v1.NodeStatus': inTurn(
    nodeResources,
    drop('config'),
    dropUnless('RecursiveReadOnlyMounts', 'runtimeHandlers'),
    dropUnless('SupplementalGroupsPolicy', 'features'),
  ),
  'core.v1.Node': (node, context) => {
    if (context.old) node.status = (context.old as core.Node).status;
    else if (node.status.declaredFeatures && !context.release.has('NodeDeclaredFeatures')) {
      delete node.status.declaredFeatures;
      context.noteDropped('NodeDeclaredFeatures', 'status', 'declaredFeatures');
    }
  },
  'coordination.v1.LeaseSpec': dropUnless('CoordinatedLeaderElection', 'strategy', 'preferredHolder'),
};
