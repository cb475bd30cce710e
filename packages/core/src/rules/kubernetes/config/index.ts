import { about, type KindChecks, servedWith } from '../checks/index.js';
import { subjects } from '../subjects.js';
import { configMap } from './config-map.js';
import { coreEvent, event } from './events.js';
import { limitRange } from './limit-range.js';
import { namespace } from './namespace.js';
import { node } from './node.js';
import { resourceQuota } from './resource-quota.js';
import { secret } from './secret.js';
import { binding, lease, serviceAccount, storageVersionMigration } from './small-kinds.js';

export const CONFIG_KINDS: KindChecks = {
  'v1 Binding': binding,
  'v1 ConfigMap': about(subjects.data, configMap),
  'v1 Event': coreEvent,
  'v1 LimitRange': about(subjects.quota, limitRange),
  'v1 Namespace': namespace,
  'v1 Node': node,
  'v1 ResourceQuota': about(subjects.quota, resourceQuota),
  'v1 Secret': about(subjects.data, secret),
  'v1 ServiceAccount': serviceAccount,
  'coordination.k8s.io/v1 Lease': lease,
  'events.k8s.io/v1 Event': event,
  'storagemigration.k8s.io/v1 StorageVersionMigration': servedWith('StorageVersionMigrator', storageVersionMigration),
};
