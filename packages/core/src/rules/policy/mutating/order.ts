// The server runs mutating policies in no fixed order, so only what comes out in any order is certain.
import { deltaOf } from '../../../object/delta.js';
import { type FieldPath, formatPath } from '../../../object/field-path.js';
import { doubted, forbidden, type RuleFinding } from '../../../object/finding.js';
import { canonicalJson, isObject, type Json } from '../../../object/json.js';
import { distinctBy } from '../../../object/maps.js';
import { withoutSecrets } from '../../../object/mutation-trace.js';
import { listed } from '../../../object/show.js';
import type { Chain } from './chain.js';

/** The findings of `chain`, which also gets the doubts that come of running the policies the other way round. */
export function inAnyOrder(chain: Chain, reversed: Chain): RuleFinding[] {
  const why = 'the API server runs mutating policies in no fixed order';
  const errorsOf = ({ findings }: Chain): RuleFinding[] => findings.filter(({ isUncertain }) => !isUncertain);
  const isRefused = [chain, reversed].every((one) => errorsOf(one).length > 0);
  const findings = isRefused
    ? chain.findings
    : distinctBy([...chain.findings, ...errorsOf(reversed)], ({ message }) => message).map((one) => doubted(one, why));

  const { changed, moves } = deltaOf(unordered(chain.object), unordered(reversed.object));
  const fields = distinctBy([...changed, ...moves.map(({ list }) => list)].map(beforeItems), formatPath);
  if (fields.length === 0 || errorsOf(chain).length + errorsOf(reversed).length > 0) return findings;
  const rules = [...new Set([...chain.trace.steps, ...reversed.trace.steps].map(({ rule }) => rule))].sort();
  chain.trace.doubts.push({ fields, why });
  chain.trace.secrets.push(...reversed.trace.secrets);
  const message = `what becomes of ${listed(fields.map(formatPath))} depends on the order of ${listed(rules)}, and ${why}`;
  const warning = { rule: rules.at(-1) ?? '', ...forbidden([], message), isUncertain: true };
  return [...findings, withoutSecrets(warning, chain.trace)];
}

/** Two policies that each append to a list are no cause for doubt. */
function unordered(value: Json): Json {
  if (Array.isArray(value)) return value.map(unordered).sort((a, b) => (canonicalJson(a) < canonicalJson(b) ? -1 : 1));
  if (!isObject(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, member = null]) => [key, unordered(member)]));
}

function beforeItems(path: FieldPath): FieldPath {
  const item = path.findIndex((segment) => typeof segment === 'number');
  return item < 0 ? path : path.slice(0, item);
}
