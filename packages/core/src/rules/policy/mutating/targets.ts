// The fields that a mutation could write, as far as its text tells. They bound the doubt of one that cannot be evaluated.
import { type Expr, OPERATORS, parse, type StructLiteral } from '../../../cel/syntax/index.js';
import { orNothing } from '../../../object/attempt.js';
import { type FieldPath, WHOLE } from '../../../object/field-path.js';
import { stepsOf } from '../../../schema/apply/json-patch.js';

/** Each path ends before any list's item. */
export function targetsOf(source: string, isJsonPatch: boolean): FieldPath[] {
  const expr = orNothing(() => parse(source));
  if (!expr) return [WHOLE];
  return isJsonPatch ? patchedBy(expr) : configuredBy(expr, WHOLE);
}

function configuredBy(expr: Expr, path: FieldPath): FieldPath[] {
  if (expr.kind === 'struct') return expr.fields.flatMap(({ name, value }) => configuredBy(value, [...path, name]));
  if (expr.kind === 'map')
    return expr.entries.flatMap(({ key, value }) => {
      const { text, isWhole } = startOf(key);
      return isWhole ? configuredBy(value, [...path, { key: text }]) : [path];
    });
  if (expr.kind === 'call' && expr.name === OPERATORS.conditional)
    return expr.args.slice(1).flatMap((branch) => configuredBy(branch, path));
  return [path];
}

function patchedBy(expr: Expr): FieldPath[] {
  switch (expr.kind) {
    case 'struct':
      return patchedByOperation(expr);
    case 'list':
      return expr.elements.flatMap(({ value }) => patchedBy(value));
    case 'map':
      return expr.entries.flatMap(({ value }) => patchedBy(value));
    case 'call':
      return [...(expr.target ? [expr.target] : []), ...expr.args].flatMap(patchedBy);
    case 'comprehension':
      return [expr.range, expr.initial, expr.purpose.body].flatMap(patchedBy);
    case 'select':
      return patchedBy(expr.operand);
    default:
      return [];
  }
}

function patchedByOperation({ fields }: StructLiteral): FieldPath[] {
  const [op, ...pointers] = ['op', 'path', 'from'].map((field) => {
    const value = fields.find(({ name }) => name === field)?.value;
    return value && startOf(value);
  });
  if (op?.text === 'test') return [];
  return pointers.slice(0, op?.text === 'copy' ? 1 : 2).flatMap((pointer) => {
    if (!pointer) return [];
    const steps = stepsOf(pointer.text).slice(0, pointer.isWhole ? undefined : -1);
    const item = steps.findIndex((step) => /^-?\d*$/.test(step));
    return [item < 0 ? steps : steps.slice(0, item)];
  });
}

/** What a string is sure to start with. */
function startOf(expr: Expr): { text: string; isWhole: boolean } {
  if (expr.kind === 'literal' && expr.type === 'string') return { text: expr.value, isWhole: true };
  if (expr.kind !== 'call') return { text: '', isWhole: false };
  if (expr.name === 'format' && expr.target)
    return { text: startOf(expr.target).text.replace(/%.*/s, ''), isWhole: false };
  const [left, right] = expr.name === OPERATORS.add ? expr.args.map(startOf) : [];
  if (!left || !right) return { text: '', isWhole: false };
  return left.isWhole ? { text: left.text + right.text, isWhole: right.isWhole } : left;
}
