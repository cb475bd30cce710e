// Questions that the server answers and does not store.

import { show } from '../../../object/show.js';
import type { authentication, authorization, meta } from '../../../release/types.js';
import {
  about,
  all,
  atLeastOneOf,
  type Check,
  each,
  exactlyOneOf,
  forbidden,
  labelValue,
  qualifiedName,
  required,
  shape,
  valuesFitOperator,
} from '../checks/index.js';
import { subjects } from '../subjects.js';

type Requirement = meta.FieldSelectorRequirement;

const notInReview = forbidden('in a review, which is never stored');

/** The server clears the other fields before it looks. */
const metadata: Check<meta.ObjectMeta> = shape({
  name: notInReview,
  generateName: notInReview,
  labels: notInReview,
  annotations: notInReview,
  finalizers: notInReview,
  ownerReferences: notInReview,
  generation: notInReview,
  resourceVersion: notInReview,
});

/** An unknown operator passes, since it may come from a newer client. */
const valuesFit = valuesFitOperator('this operator needs a value', 'with this operator');

const question: Check<authorization.SelfSubjectAccessReviewSpec> = shape(
  {
    resourceAttributes: shape({
      fieldSelector: selector(shape({ key: required() })),
      labelSelector: selector(shape({ key: required(qualifiedName), values: each(labelValue) })),
    }),
  },
  exactlyOneOf('resourceAttributes', 'nonResourceAttributes'),
);

export const selfAccessReview: Check<authorization.SelfSubjectAccessReview> = shape({ metadata, spec: question });

export const accessReview: Check<authorization.SubjectAccessReview> = shape({
  metadata,
  spec: all(question, atLeastOneOf('user', 'groups')),
});

/** A manifest with no namespace may be sent to any. */
const asksOfOwnNamespace: Check<authorization.LocalSubjectAccessReview> = (review, site) => {
  if (!review.spec.resourceAttributes) return;
  const asked = review.spec.resourceAttributes.namespace;
  const own = review.metadata.namespace;
  const here = site.at('spec', 'resourceAttributes', 'namespace');
  if (!asked) here.required("the namespace is missing, but must be the review's own");
  else if (own && own !== asked)
    here.invalid(`the namespace is ${show(asked)}, but must be the review's own, ${show(own)}`);
};

export const localAccessReview: Check<authorization.LocalSubjectAccessReview> = all(
  accessReview,
  shape({ spec: shape({ nonResourceAttributes: forbidden('in a review of one namespace') }) }),
  asksOfOwnNamespace,
);

export const rulesReview: Check<authorization.SelfSubjectRulesReview> = shape({
  spec: shape({ namespace: required() }),
});

export const tokenReview: Check<authentication.TokenReview> = shape({ spec: shape({ token: required() }) });

function selector(requirement: Check<Requirement>): Check<authorization.FieldSelectorAttributes> {
  return about(
    subjects.selector,
    shape({ requirements: each(requirement, valuesFit) }, exactlyOneOf('requirements', 'rawSelector')),
  );
}
