// ValidatingAdmissionPolicy and MutatingAdmissionPolicy.

import { RESERVED_WORDS } from '../../../cel/syntax/index.js';
import { keyProblem } from '../../../object/label-syntax.js';
import { dnsSubdomainProblem, letterLabelProblem, partProblem } from '../../../object/names.js';
import type { admissionregistration } from '../../../release/types.js';
import {
  all,
  type Check,
  each,
  forbidden,
  isSet,
  maxItems,
  oneOf,
  required,
  shape,
  syntax,
  union,
  uniqueBy,
} from '../checks/index.js';
import { notBlank, trimSpace } from './expressions.js';
import { failurePolicy, matchResources, mutableOperations, reinvocationPolicy } from './matching.js';
import { mutatingExpressions, validatingExpressions } from './policy-expressions.js';

const apiVersion: Check<string> = syntax((text) => {
  const [version = '', group, ...more] = text.split('/').reverse();
  if (more.length > 0) return 'has more than one "/"; write it as group/version';
  return (
    (group && partProblem('group', group, dnsSubdomainProblem)) || partProblem('version', version, letterLabelProblem)
  );
});

const paramKind: Check<admissionregistration.ParamKind> = shape({
  apiVersion: required(apiVersion),
  kind: required(
    syntax((kind) => {
      const problem = letterLabelProblem(kind.toLowerCase());
      return problem && `is not the name of a kind: in lower case, it ${problem}`;
    }),
  ),
});

const variableName: Check<string> = syntax((name) => {
  if (RESERVED_WORDS.has(name)) return 'is a reserved word in CEL; choose another name';
  return /^[A-Za-z_]\w*$/.test(name) ? undefined : 'must be letters, digits and "_", and not start with a digit';
});

const oneLine: Check<string> = (text, site) => {
  if (/[\n\r]/.test(trimSpace(text))) site.invalid('the message has a line break; keep it to one line, as ">-" does');
};

const validation: Check<admissionregistration.Validation> = shape({
  message: all(notBlank, oneLine),
  reason: oneOf('Forbidden', 'Invalid', 'RequestEntityTooLarge'),
});

const auditKey: Check<string> = syntax((key) =>
  key.includes('/') ? `holds "/", but the policy's name is already its prefix` : keyProblem(key),
);

const hasEffect: Check<admissionregistration.ValidatingAdmissionPolicySpec> = (spec, site) => {
  if (!isSet(spec.validations) && !isSet(spec.auditAnnotations))
    site.at('validations').required('the policy does nothing; give it an entry in "validations" or "auditAnnotations"');
};

const constraints: Check<admissionregistration.MatchResources> = all(
  matchResources,
  shape({ resourceRules: required() }),
);
const variables: Check<admissionregistration.Variable[]> = each(shape({ name: required(variableName) }));

const validatingSpec: Check<admissionregistration.ValidatingAdmissionPolicySpec> = shape(
  {
    failurePolicy,
    paramKind,
    matchConstraints: required(constraints),
    variables,
    validations: each(validation),
    auditAnnotations: all(maxItems(20), uniqueBy('key'), each(shape({ key: required(auditKey) }))),
  },
  hasEffect,
  validatingExpressions,
);

const mutation: Check<admissionregistration.Mutation> = union('patchType', {
  ApplyConfiguration: shape({
    applyConfiguration: required(),
    jsonPatch: forbidden('when patchType is "ApplyConfiguration"'),
  }),
  JSONPatch: shape({ jsonPatch: required(), applyConfiguration: forbidden('when patchType is "JSONPatch"') }),
});

const mutatingSpec: Check<admissionregistration.MutatingAdmissionPolicySpec> = shape(
  {
    failurePolicy,
    paramKind,
    matchConstraints: required(all(constraints, mutableOperations)),
    variables,
    mutations: required(each(mutation)),
    reinvocationPolicy: required(reinvocationPolicy, 'set it to "Never" or "IfNeeded"'),
  },
  mutatingExpressions,
);

export const validatingPolicy: Check<admissionregistration.ValidatingAdmissionPolicy> = shape({ spec: validatingSpec });
export const mutatingPolicy: Check<admissionregistration.MutatingAdmissionPolicy> = shape({ spec: mutatingSpec });
