// Findings go into CI logs and reports, which more people can read than a Secret. So their text is worked out without its values.
import { CelMap } from '../../cel/runtime/collections.js';
import { Unknown, type Value } from '../../cel/runtime/values.js';
import type { FieldPath } from '../../object/field-path.js';
import { memberOf, overlaid } from './overlay.js';

export type Inputs = ReadonlyMap<string, () => Value>;

export const READS_SECRET = "it reads a Secret's value, which a policy of the input is not shown";
/** Where a Secret has its values. */
export const SECRET_FIELDS: readonly FieldPath[] = [['data'], ['metadata', 'annotations']];

const HOLDERS = ['object', 'oldObject', 'params'];
const HIDDEN = new Unknown(READS_SECRET);

/** Undefined if no input is a Secret. */
export function withSecretsHidden(inputs: Inputs): Inputs | undefined {
  const secrets = HOLDERS.flatMap((name) => {
    const value = inputs.get(name)?.() ?? null;
    return memberOf(value, 'kind') === 'Secret' ? [[name, () => hidden(value)] as const] : [];
  });
  return secrets.length > 0 ? new Map([...inputs, ...secrets]) : undefined;
}

/** `kubectl apply` and other tools copy the values into an annotation. */
function hidden(secret: Value): Value {
  const metadata = withValuesHidden(memberOf(secret, 'metadata'), 'annotations');
  return overlaid(withValuesHidden(secret, 'data'), { metadata });
}

function withValuesHidden(parent: Value, field: string): Value {
  const map = memberOf(parent, field);
  if (!(map instanceof CelMap)) return parent;
  return overlaid(parent, { [field]: overlaid(map, Object.fromEntries(map.keys().map((key) => [key, HIDDEN]))) });
}
