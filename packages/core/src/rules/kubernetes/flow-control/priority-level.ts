import { show } from '../../../object/show.js';
import type { flowcontrol } from '../../../release/types.js';
import { KEEP_ZERO_SHARES } from '../../../schema/built-in/defaults/flow-control.js';
import {
  all,
  annotation,
  between,
  type Check,
  firstOf,
  forbidden,
  nonNegative,
  positive,
  ratcheted,
  required,
  shape,
  union,
  unlessFeature,
} from '../checks/index.js';
import { mandatoryLevels } from './mandatory.js';

type Level = flowcontrol.PriorityLevelConfiguration;

/** A flow's hand of queues is dealt from a hash of this many bits. */
const HASH_BITS = 60;

const dealableHand: Check<flowcontrol.QueuingConfiguration> = ({ queues = 1, handSize = 1 }, site) => {
  const fault =
    handSize > queues
      ? `it cannot be more than queues, which is ${queues}`
      : Math.log2(queues) * handSize > HASH_BITS &&
        `with ${queues} queues it can be at most ${Math.floor(HASH_BITS / Math.log2(queues))}`;
  if (fault) site.at('handSize').invalid(`handSize is ${handSize}, but ${fault}`);
};

const queuing: Check<flowcontrol.QueuingConfiguration> = firstOf(
  shape({ queues: between(1, 10_000_000), handSize: positive, queueLengthLimit: positive }),
  dealableHand,
);

const limitResponse: Check<flowcontrol.LimitResponse> = union('type', {
  Queue: shape({ queuing: required(queuing, '{} gives the defaults') }),
  Reject: shape({ queuing: forbidden('when the type is "Reject"') }),
});

const lendablePercent = between(0, 100);

const limited: Check<flowcontrol.LimitedPriorityLevelConfiguration> = shape({
  nominalConcurrencyShares: firstOf(
    unlessFeature('ZeroLimitedNominalConcurrencyShares', ratcheted(positive)),
    nonNegative,
  ),
  limitResponse,
  lendablePercent,
  borrowingLimitPercent: nonNegative,
});

const spec: Check<flowcontrol.PriorityLevelConfigurationSpec> = union('type', {
  Limited: shape({ limited: required(limited), exempt: forbidden('when the type is "Limited"') }),
  Exempt: shape({
    limited: forbidden('when the type is "Exempt"'),
    exempt: shape({ nominalConcurrencyShares: nonNegative, lendablePercent }),
  }),
});

const exemptByName: Check<Level> = ({ metadata: { name }, spec: { type } }, site) => {
  if (type === (name === 'exempt' ? 'Limited' : 'Exempt'))
    site
      .at('spec', 'type')
      .invalid(`the type is ${show(type)}, but the level named "exempt", and no other, is "Exempt"`);
};

const noBetaAnnotation = annotation(KEEP_ZERO_SHARES, (_, site) =>
  site.forbidden('this annotation is only for v1beta3; remove it'),
);

export const betaPriorityLevel: Check<Level> = firstOf(mandatoryLevels, exemptByName, shape({ spec }));

export const priorityLevel: Check<Level> = all(noBetaAnnotation, betaPriorityLevel);
