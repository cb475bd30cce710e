// The fields of x-kubernetes-validations, short of compiling them.

import { show } from '../../../../object/show.js';
import type { apiextensions } from '../../../../release/types.js';
import { type Check, firstOf, oneOf, required, shape } from '../../checks/index.js';
import { pathIn } from './follow-path.js';
import type { Schema } from './nodes.js';

const LINE_BREAK = /[\n\r]/;

const notBlank: Check<string> = (text, site) => {
  if (text.trim() === '') site.invalid(`${show(site.name)} holds only white space`);
};

const oneLine: Check<string> = (text, site) => {
  if (LINE_BREAK.test(text)) site.invalid(`${show(site.name)} has a line break, but must be one line`);
};

const rule: Check<apiextensions.ValidationRule> = shape(
  {
    rule: required(notBlank),
    message: firstOf(notBlank, (text, site) => oneLine(text.trim(), site)),
    messageExpression: notBlank,
    reason: oneOf('FieldValueInvalid', 'FieldValueRequired', 'FieldValueForbidden', 'FieldValueDuplicate'),
  },
  ({ rule: source = '', message }, site) => {
    if (!message && LINE_BREAK.test(source.trim()))
      site.at('message').required('a rule of several lines needs a message, even beside a messageExpression');
  },
);

export const ruleFields: Check<Schema> = (schema, site) => {
  schema['x-kubernetes-validations']?.forEach((validation, index) => {
    const here = site.at('x-kubernetes-validations', index);
    rule(validation, here);
    if (validation.fieldPath)
      firstOf<string>(oneLine, pathIn(schema, { allowsBrackets: true }))(validation.fieldPath, here.at('fieldPath'));
  });
};
