// The expressions of a policy, each with what it can see.

import { type CelType, DYN, describeType } from '../../../cel/declarations/types.js';
import { isSameType } from '../../../cel/static/unifier.js';
import type { admissionregistration } from '../../../release/types.js';
import {
  byField,
  type Check,
  each,
  firstOf,
  isSame,
  isSet,
  maxLength,
  required,
  run,
  type Site,
  shape,
} from '../checks/index.js';
import { asVariable, type ExpressionScope } from './environment.js';
import { compile, conditionsIn, giving, notBlank, trimmed, trimSpace } from './expressions.js';
import { JSON_PATCHES, OBJECT } from './patch-types.js';

type Validating = admissionregistration.ValidatingAdmissionPolicySpec;
type Mutating = admissionregistration.MutatingAdmissionPolicySpec;
type Spec = Validating & Mutating;

export const validatingExpressions: Check<Validating> = (spec, site, old = {}) => {
  const common = checkPreamble(spec, site, old);
  // Only a mutating policy has `variables` even if it defines none.
  const scope = isSet(spec.variables) ? common : { ...common, variables: undefined };
  shape<Validating>({
    validations: each(
      shape({
        expression: required(giving(['bool'], scope)),
        messageExpression: giving(['string'], { ...scope, lacksAuthorizer: true }),
      }),
    ),
    auditAnnotations: each(
      shape({ valueExpression: required(trimmed(firstOf(maxLength(5 * 1024), giving(['string', 'null'], scope)))) }),
    ),
  })(spec, site);
};

export const mutatingExpressions: Check<Mutating> = (spec, site, old = {}) => {
  const scope = { ...checkPreamble(spec, site, old), hasPatchTypes: true };
  const mutation = byField<admissionregistration.Mutation>('patchType', {
    ApplyConfiguration: shape({ applyConfiguration: building(OBJECT, 'Object{spec: Object.spec{...}}', scope) }),
    JSONPatch: shape({ jsonPatch: building(JSON_PATCHES, '[JSONPatch{op: "add", ...}]', scope) }),
  });
  run(each<admissionregistration.Mutation>(mutation), spec.mutations, site.at('mutations'));
};

/** Checks the match conditions and the variables, and gives the scope of the expressions that follow them. */
function checkPreamble(spec: Spec, site: Site, old: Spec): ExpressionScope {
  const outer: ExpressionScope = { stored: expressionsOf(old), hasParams: spec.paramKind !== undefined };
  if (!isSame(spec.matchConditions, old.matchConditions) || !isSame(spec.paramKind, old.paramKind))
    run(conditionsIn(outer), spec.matchConditions, site.at('matchConditions'));

  const types = new Map<string, CelType>();
  const scope = { ...outer, variables: types };
  run(each<admissionregistration.Variable>(definedIn(types, scope)), spec.variables, site.at('variables'));
  return scope;
}

/** The type must be just this one, so a dyn will not do. */
function building(expected: CelType, example: string, scope: ExpressionScope): Check<{ expression?: string }> {
  const result: Check<string> = (source, site) => {
    const type = compile(trimSpace(source), scope, site);
    if (type && !isSameType(type, expected))
      site.invalid(
        `the expression gives ${describeType(type)}, but must give ${describeType(expected)}, as ${example} does`,
      );
  };
  return shape({ expression: required(firstOf(notBlank, result)) });
}

/** A variable that does not compile is defined all the same, so that its uses are not blamed too. */
function definedIn(types: Map<string, CelType>, scope: ExpressionScope): Check<admissionregistration.Variable> {
  return ({ name = '', expression }, site) => {
    let type: CelType | undefined;
    const inferred: Check<string> = (source, here) => {
      type = compile(source, scope, here);
    };
    run(required<string>(firstOf(notBlank, inferred)), expression, site.at('expression'));
    types.set(name, asVariable(type ?? DYN));
  };
}

function expressionsOf({
  matchConditions = [],
  validations = [],
  auditAnnotations = [],
  mutations = [],
}: Spec): ExpressionScope['stored'] {
  return new Set([
    ...matchConditions.map(({ expression }) => expression),
    ...validations.flatMap(({ expression, messageExpression }) => [expression, messageExpression]),
    ...auditAnnotations.map(({ valueExpression }) => valueExpression),
    ...mutations.map(({ applyConfiguration, jsonPatch }) =>
      trimSpace((applyConfiguration ?? jsonPatch)?.expression ?? ''),
    ),
  ]);
}
