// What an autoscaler measures.

import { show } from '../../../object/show.js';
import type { autoscalingV2 } from '../../../release/types.js';
import {
  all,
  atLeastOneOf,
  type Check,
  dnsLabel,
  exactlyOneOf,
  ifFeature,
  oneOf,
  pathSegment,
  positive,
  positiveQuantity,
  ratcheted,
  required,
  shape,
  syntax,
} from '../checks/index.js';
import { containerResourceName } from '../fields/resources.js';
import { isApiVersion } from '../object-meta.js';

type MetricTarget = autoscalingV2.MetricTarget;

const SOURCES = {
  Resource: 'resource',
  ContainerResource: 'containerResource',
  Pods: 'pods',
  Object: 'object',
  External: 'external',
} as const;

export const objectReference: Check<autoscalingV2.CrossVersionObjectReference> = shape({
  kind: required(pathSegment),
  name: required(pathSegment),
});

const identifier: Check<autoscalingV2.MetricIdentifier> = shape({ name: required(pathSegment) });

function target(amounts: Check<MetricTarget>): Check<MetricTarget> {
  return shape(
    {
      type: required(oneOf('Utilization', 'Value', 'AverageValue')),
      value: positiveQuantity,
      averageValue: positiveQuantity,
      averageUtilization: positive,
    },
    amounts,
  );
}

const resourceTarget = target(exactlyOneOf('averageUtilization', 'averageValue'));
const describedVersion = ratcheted<string>(
  syntax((text) => (isApiVersion(text) ? undefined : 'is not VERSION or GROUP/VERSION')),
);

const sourceOfItsType: Check<autoscalingV2.MetricSpec> = (spec, site) => {
  const [, expected] = Object.entries(SOURCES).find(([type]) => type === spec.type) ?? [];
  if (!expected) return;
  if (!spec[expected]) site.at(expected).required(`a metric of the type ${show(spec.type)} needs ${show(expected)}`);
  for (const source of Object.values(SOURCES)) {
    if (source !== expected && spec[source])
      site.at(source).forbidden(`${show(source)} cannot be set in a metric of the type ${show(spec.type)}; remove it`);
  }
};

export const metric: Check<autoscalingV2.MetricSpec> = shape(
  {
    type: required(oneOf(...Object.keys(SOURCES))),
    resource: shape({ name: required(), target: resourceTarget }),
    containerResource: shape({
      name: required(containerResourceName),
      container: required(dnsLabel),
      target: resourceTarget,
    }),
    pods: shape({ metric: identifier, target: target(shape({ averageValue: required() })) }),
    object: shape({
      describedObject: all(
        objectReference,
        ifFeature('validatesAutoscalerApiVersions', shape({ apiVersion: describedVersion })),
      ),
      metric: identifier,
      target: target(atLeastOneOf('value', 'averageValue')),
    }),
    external: shape({ metric: identifier, target: target(exactlyOneOf('averageValue', 'value')) }),
  },
  sourceOfItsType,
);
