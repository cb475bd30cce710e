// The expressions of a policy, each with what it can see.

import { type CelType, DYN } from '../../../cel/declarations/types.js';
import type { admissionregistration } from '../../../release/types.js';
import { type Check, each, firstOf, isSame, isSet, maxLength, required, run, shape } from '../checks/index.js';
import { asVariable, type ExpressionScope } from './environment.js';
import { compile, conditionsIn, giving, notBlank, trimmed } from './expressions.js';

type Spec = admissionregistration.ValidatingAdmissionPolicySpec;

export const policyExpressions: Check<Spec> = (spec, site, old = {}) => {
  const outer: ExpressionScope = { stored: expressionsOf(old), hasParams: spec.paramKind !== undefined };
  if (!isSame(spec.matchConditions, old.matchConditions) || !isSame(spec.paramKind, old.paramKind))
    run(conditionsIn(outer), spec.matchConditions, site.at('matchConditions'));

  const types = new Map<string, CelType>();
  const scope: ExpressionScope = { ...outer, variables: isSet(spec.variables) ? types : undefined };
  // The order of the fields matters: the variables fill in `types` for the others.
  shape<Spec>({
    variables: each(definedIn(types, scope)),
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
}: Spec): ExpressionScope['stored'] {
  return new Set([
    ...matchConditions.map(({ expression }) => expression),
    ...validations.flatMap(({ expression, messageExpression }) => [expression, messageExpression]),
    ...auditAnnotations.map(({ valueExpression }) => valueExpression),
  ]);
}
