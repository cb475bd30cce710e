// What the server fills in of a new object before a validating policy sees it.
import { CelList, PlainList } from '../../cel/runtime/collections.js';
import { fromJson } from '../../cel/runtime/json-values.js';
import { Unknown, type Value } from '../../cel/runtime/values.js';
import type { KubeObject } from '../../object/identity.js';
import type { batch, core } from '../../release/types.js';
import { memberOf, overlaid } from './overlay.js';

const UID_LABEL = 'batch.kubernetes.io/controller-uid';
/** It is random, so all that a policy can ask is that the selector and the labels agree. */
const SOME_UID = '00000000-0000-4000-8000-000000000000';

type Members = Record<string, Value>;

function unknown(...fields: string[]): Members {
  return Object.fromEntries(
    fields.map((field) => [field, new Unknown(`it reads ${field}, which the server fills in`)]),
  );
}

export function withServerFields(value: Value, object: KubeObject): Value {
  const members: Members = {
    metadata: overlaid(memberOf(value, 'metadata'), unknown('uid', 'creationTimestamp', 'generation', 'managedFields')),
    ...(object.status === undefined ? {} : unknown('status')),
  };
  const spec = memberOf(value, 'spec');
  const type = object.spec && `${object.apiVersion} ${object.kind}`;
  if (type === 'v1 Service') members.spec = overlaid(spec, allocatedTo(object.spec as core.ServiceSpec, spec));
  if (type === 'batch/v1 Job' && !(object.spec as batch.JobSpec).manualSelector)
    members.spec = overlaid(spec, selectingPods(spec));
  return overlaid(value, members);
}

function allocatedTo(service: core.ServiceSpec, spec: Value): Members {
  const { type, clusterIP, clusterIPs, ipFamilies, ipFamilyPolicy, externalTrafficPolicy } = service;
  if (type === 'ExternalName') return {};
  const isBalanced = type === 'LoadBalancer';
  const members: Members = {
    ...(!clusterIP && !clusterIPs?.length && unknown('clusterIP', 'clusterIPs')),
    ...(!ipFamilies?.length && unknown('ipFamilies')),
    ...(!ipFamilyPolicy && clusterIP === 'None' && unknown('ipFamilyPolicy')),
    ...(isBalanced &&
      externalTrafficPolicy === 'Local' &&
      !service.healthCheckNodePort &&
      unknown('healthCheckNodePort')),
  };
  const ports = memberOf(spec, 'ports');
  const getsNodePorts = type === 'NodePort' || (isBalanced && service.allocateLoadBalancerNodePorts !== false);
  if (getsNodePorts && ports instanceof CelList)
    members.ports = new PlainList(
      ports.items.map((port) => (memberOf(port, 'nodePort') ? port : overlaid(port, unknown('nodePort')))),
    );
  return members;
}

/** Decoding has added the labels that hold the Job's name. */
function selectingPods(spec: Value): Members {
  const template = memberOf(spec, 'template');
  const metadata = memberOf(template, 'metadata');
  const labels = overlaid(memberOf(metadata, 'labels'), { 'controller-uid': SOME_UID, [UID_LABEL]: SOME_UID });
  return {
    selector: memberOf(spec, 'selector') ?? fromJson({ matchLabels: { [UID_LABEL]: SOME_UID } }),
    template: overlaid(template, { metadata: overlaid(metadata, { labels }) }),
  };
}
