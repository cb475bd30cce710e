import type { flowcontrol } from '../../../release/types.js';
import { type Defaulter, type Defaults, fill } from './defaulter.js';

/** In v1beta3, shares of 0 count as left out, unless the object has this annotation. */
export const KEEP_ZERO_SHARES = 'flowcontrol.k8s.io/v1beta3-preserve-zero-concurrency-shares';
const SHARES = 30;

const schemaSpec: Defaulter<flowcontrol.FlowSchemaSpec> = (spec) => {
  spec.matchingPrecedence ||= 1000;
};

const queuing: Defaulter<flowcontrol.QueuingConfiguration> = (settings) => {
  settings.handSize ||= 8;
  settings.queues ||= 64;
  settings.queueLengthLimit ||= 50;
};

const exempt: Defaulter<flowcontrol.ExemptPriorityLevelConfiguration> = fill({
  nominalConcurrencyShares: 0,
  lendablePercent: 0,
});

const betaLevel: Defaulter<flowcontrol.PriorityLevelConfiguration> = ({ metadata, spec: { limited } }) => {
  if (limited) limited.nominalConcurrencyShares ||= metadata.annotations?.[KEEP_ZERO_SHARES] === undefined ? SHARES : 0;
};

export const FLOW_CONTROL_DEFAULTS: Defaults = {
  'flowcontrol.v1.ExemptPriorityLevelConfiguration': exempt,
  'flowcontrol.v1.FlowSchemaSpec': schemaSpec,
  'flowcontrol.v1.LimitedPriorityLevelConfiguration': fill({ nominalConcurrencyShares: SHARES, lendablePercent: 0 }),
  'flowcontrol.v1.QueuingConfiguration': queuing,
  'flowcontrol.v1beta3.ExemptPriorityLevelConfiguration': exempt,
  'flowcontrol.v1beta3.FlowSchemaSpec': schemaSpec,
  'flowcontrol.v1beta3.LimitedPriorityLevelConfiguration': fill({ lendablePercent: 0 }),
  'flowcontrol.v1beta3.PriorityLevelConfiguration': betaLevel,
  'flowcontrol.v1beta3.QueuingConfiguration': queuing,
};
