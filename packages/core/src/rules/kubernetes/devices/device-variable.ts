// The variable `device` of an expression: its type, and how large its parts can be.

import { member } from '../../../cel/declarations/overload.js';
import { BOOL, type CelType, DYN, mapOf, objectNamed, QUANTITY, STRING } from '../../../cel/declarations/types.js';
import type { Checked, Environment, Extent, SchemaType } from '../../../cel/static/index.js';
import type { FeatureGate } from '../../../release/feature-gates.js';
import type { Release } from '../../../release/release.js';

/** An attribute is checked like dyn, but told apart by identity: a selector may give one, and no other dyn. */
export const ATTRIBUTE: CelType = { kind: 'dyn' };

const DEVICE = 'kubernetes.DRADevice';
const SHARING = 'allowMultipleAllocations';
const INCLUDES = member('includes', 'dra_includes_dyn_dyn', [DYN, DYN], BOOL);
const VARIABLES = new Map([['device', objectNamed(DEVICE)]]);

const sized = (type: CelType, maxSize: number): SchemaType => ({ type, maxSize, minBytes: 0 });

/** A map of maps: by domain, then by identifier. `asFields` are the identifiers whose size is known after a dot, too. */
function byDomain(value: SchemaType, asFields: string[]): SchemaType {
  const fields = new Map(asFields.map((name) => [name, value]));
  const inner = { ...sized(mapOf(STRING, value.type), 32), key: { maxSize: 32 }, element: value, fields: () => fields };
  return { ...sized(mapOf(STRING, inner.type), 32), key: { maxSize: 63 }, element: inner };
}

function deviceFields(attributeNames: string[]): Map<string, SchemaType> {
  return new Map([
    ['driver', sized(STRING, 63)],
    [SHARING, sized(BOOL, 1)],
    ['attributes', byDomain(sized(ATTRIBUTE, 64), attributeNames)],
    ['capacity', byDomain(sized(QUANTITY, 0), [])],
  ]);
}

const FIELD_TYPES = new Map([...deviceFields([])].map(([name, { type }]) => [name, type]));
const UNSHARED_FIELD_TYPES = new Map([...FIELD_TYPES].filter(([name]) => name !== SHARING));

/** The gates that add to what an expression can use. */
export const EXPRESSION_GATES = ['DRAConsumableCapacity', 'DRAListTypeAttributes'] as const;

/** `supposed` is taken to be on. */
export function deviceEnvironment(release: Release, supposed?: FeatureGate): Environment {
  const isOn = (gate: FeatureGate): boolean => gate === supposed || release.has(gate);
  const fields = isOn('DRAConsumableCapacity') ? FIELD_TYPES : UNSHARED_FIELD_TYPES;
  return {
    release,
    hasBindings: true,
    variables: VARIABLES,
    fieldsOf: (name) => (name === DEVICE ? fields : undefined),
    functions: isOn('DRAListTypeAttributes') ? [INCLUDES] : [],
  };
}

/** It has no size itself, since the estimate would take that for the size of any variable. */
export function deviceExtent({ annotations }: Checked): Extent {
  const fields = deviceFields([...annotations.keys()].flatMap((expr) => (expr.kind === 'select' ? expr.field : [])));
  const extent: Partial<Extent> = { fields: () => fields };
  return extent as Extent;
}
