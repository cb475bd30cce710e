// Selectors as LabelSelector objects. The input may have any shape.
import type { FieldPath } from '../../object/field-path.js';
import { type Finding, forbidden, invalid, required } from '../../object/finding.js';
import { isAbsent, isObject, type Json, listAt, objectAt, stringAt, valueAt } from '../../object/json.js';
import { describeBadKey, describeBadValue } from '../../object/label-syntax.js';
import { listed, show, typeName } from '../../object/show.js';
import type { Operator, Requirement } from './requirement.js';

const OPERATORS: readonly Operator[] = ['In', 'NotIn', 'Exists', 'DoesNotExist'];

export interface ObjectFormReading {
  /** The terms mean nothing unless this is empty. */
  findings: Finding[];
  matchLabels: Requirement[];
  matchExpressions: Requirement[];
}

export function readObjectForm(selector: Json, path: FieldPath): ObjectFormReading {
  const findings: Finding[] = [];
  const labelsPath = [...path, 'matchLabels'];
  const expressionsPath = [...path, 'matchExpressions'];
  expectType(selector, 'a map', path, findings);
  expectType(valueAt(selector, 'matchLabels'), 'a map', labelsPath, findings);
  expectType(valueAt(selector, 'matchExpressions'), 'a list', expressionsPath, findings);

  const matchLabels = Object.entries(objectAt(selector, 'matchLabels')).map(([key, value]): Requirement => {
    const badKey = describeBadKey(key);
    if (badKey) findings.push({ ...invalid(labelsPath, badKey), offences: [key] });
    return { key, operator: 'In', values: [readValue(key, value, labelsPath, findings)] };
  });
  const matchExpressions = listAt(selector, 'matchExpressions').flatMap((expression, index) =>
    readExpression(expression, [...expressionsPath, index], findings),
  );
  return { findings, matchLabels, matchExpressions };
}

function readExpression(expression: Json, path: FieldPath, findings: Finding[]): Requirement[] {
  if (!isObject(expression)) {
    findings.push(invalid(path, `expected a map with key and operator, but found ${typeName(expression)}`));
    return [];
  }
  const key = stringAt(expression, 'key');
  const badKey = expectType(expression.key, 'a string', [...path, 'key'], findings) && describeBadKey(key);
  if (badKey) findings.push(invalid([...path, 'key'], badKey));

  const valuesPath = [...path, 'values'];
  if (!expectType(expression.values, 'a list', valuesPath, findings)) return [];
  const values = listAt(expression, 'values').map((value, index) =>
    readValue(key, value, [...valuesPath, index], findings),
  );

  const operator = OPERATORS.find((known) => known === expression.operator);
  if (!operator) {
    const message = `the operator is ${show(expression.operator ?? '')}, but must be ${listed(OPERATORS, 'or')}`;
    findings.push(invalid([...path, 'operator'], message));
    return [];
  }
  const takesValues = operator === 'In' || operator === 'NotIn';
  if (takesValues && values.length === 0) findings.push(required(valuesPath, `${operator} needs at least one value`));
  if (!takesValues && values.length > 0) findings.push(forbidden(valuesPath, `${operator} takes no values`));
  return [{ key, operator, values }];
}

function readValue(key: string, value: Json | undefined, path: FieldPath, findings: Finding[]): string {
  if (isAbsent(value)) return '';
  const problem =
    typeof value === 'string'
      ? describeBadValue(key, value)
      : `the value of label ${show(key)} is ${typeName(value)}, but must be a string`;
  if (problem) findings.push({ ...invalid(path, problem), offences: [[key, value]] });
  return typeof value === 'string' ? value : '';
}

function expectType(value: Json | undefined, type: string, path: FieldPath, findings: Finding[]): boolean {
  if (isAbsent(value) || typeName(value) === type) return true;
  findings.push(invalid(path, `expected ${type}, but found ${typeName(value)}`));
  return false;
}
