// Who is asked before a pod is evicted.
import type { core } from '../../../release/types.js';
import {
  all,
  between,
  type Check,
  each,
  firstOf,
  forbidden,
  maxItems,
  required,
  shape,
  syntax,
  uniqueBy,
  when,
} from '../checks/index.js';
import { prefixedKey } from '../fields/prefixed-key.js';

const unreserved = syntax((name) =>
  /^(?:[^/]*\.)?(?:k8s|kubernetes)\.io\//.test(name) ? 'has a domain that Kubernetes keeps for itself' : undefined,
);

const responder: Check<core.EvictionResponder> = shape({
  name: required(firstOf(prefixedKey, unreserved)),
  // The lower ones are kept for Kubernetes' own responders.
  priority: required(between(1000, 100_000)),
});

export const evictionResponders: Check<core.PodSpec> = when(
  (spec) => spec.evictionResponders?.length,
  shape({
    evictionResponders: all(maxItems(10), each(responder), uniqueBy('name')),
    schedulingGroup: forbidden('with evictionResponders'),
  }),
);
