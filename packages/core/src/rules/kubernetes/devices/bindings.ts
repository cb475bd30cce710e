// `cel.bind(name, value, body)`, a macro that only device selectors have.
import { CelSyntaxError, dottedName, type Expr } from '../../../cel/syntax/index.js';

export function expandBindings(root: Expr): Expr {
  // A node may occur twice in the tree, and must stay one node.
  const expanded = new Map<Expr, Expr>();
  const expand = (expr: Expr): Expr => {
    const result = expanded.get(expr) ?? asBinding(withChildren(expr, expand));
    expanded.set(expr, result);
    return result;
  };
  return expand(root);
}

/** A loop over nothing, whose accumulator has the name. */
function asBinding(call: Expr): Expr {
  if (call.kind !== 'call') return call;
  const { name, target, args, offset } = call;
  if (name !== 'bind' || args.length !== 3 || !target || dottedName(target) !== 'cel') return call;
  const [variable, value, body] = args as [Expr, Expr, Expr];
  if (variable.kind !== 'identifier')
    throw new CelSyntaxError('the variable of cel.bind() must be a plain name', variable.offset);
  return {
    kind: 'comprehension',
    range: { kind: 'list', elements: [], offset },
    variable: '#unused',
    secondVariable: undefined,
    accumulator: variable.name,
    initial: value,
    condition: { kind: 'literal', type: 'bool', value: false, offset },
    step: variable,
    result: body,
    purpose: { is: 'bind', body },
    offset,
  };
}

function withChildren(expr: Expr, change: (child: Expr) => Expr): Expr {
  const inMember = <Member extends { value: Expr }>(member: Member): Member => ({
    ...member,
    value: change(member.value),
  });
  switch (expr.kind) {
    case 'select':
      return { ...expr, operand: change(expr.operand) };
    case 'call':
      return { ...expr, target: expr.target && change(expr.target), args: expr.args.map(change) };
    case 'list':
      return { ...expr, elements: expr.elements.map(inMember) };
    case 'map':
      return { ...expr, entries: expr.entries.map((entry) => ({ ...inMember(entry), key: change(entry.key) })) };
    case 'struct':
      return { ...expr, fields: expr.fields.map(inMember) };
    case 'comprehension': {
      const { range, initial, step, result, purpose } = expr;
      return {
        ...expr,
        range: change(range),
        initial: change(initial),
        step: change(step),
        result: change(result),
        purpose: { is: purpose.is, body: change(purpose.body), filter: purpose.filter && change(purpose.filter) },
      };
    }
    default:
      return expr;
  }
}
