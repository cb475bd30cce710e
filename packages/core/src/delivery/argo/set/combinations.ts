// The generators that are made of others: matrix and merge.

import type { Written } from '../../../manifest/written.js';
import { allOf } from '../../../object/attempt.js';
import { canonicalJson } from '../../../object/json.js';
import { listed, show } from '../../../object/show.js';
import { renderFailed } from '../../../rules/rendering.js';
import type { Field } from '../spec/field.js';
import { mapOf, overlaid } from '../spec/merge.js';
import { checkCount, type Generating } from './generating.js';
import { Halt, unlessHalted } from './halt.js';
import { combined, printed, type Row } from './parameters.js';

/** Enough for few runs of Helm, and few enough to meet the limit before much is built. */
const ROWS_AT_ONCE = 100;

export async function generateMatrix(options: Field, generating: Generating): Promise<Row[]> {
  const list = options.at('generators');
  const [first, second, ...more] = list.items();
  if (!first || !second || more.length > 0)
    throw new Halt(list.refusal(renderFailed, 'a matrix takes exactly two generators; nest another for more'));
  const outers = await generating.generate(first, generating);
  // A pattern that is filled in for each row may well match nothing for some.
  const isFilledIn = canonicalJson(second.value).includes('{{');
  let count = 0;
  const rowsWith = async (outer: Row): Promise<Row[]> => {
    const inners = await generating.generate(
      second,
      { ...generating, isOverride: generating.isOverride || isFilledIn },
      outer,
    );
    count += inners.length;
    checkCount(count, options);
    return inners.map((inner) =>
      combined(
        outer,
        inner,
        generating.templates.isGo ? overlaid(inner.parameters, outer.parameters) : joinedStrings(outer, inner, second),
      ),
    );
  };
  const rows: Row[] = [];
  for (let start = 0; start < outers.length; start += ROWS_AT_ONCE) {
    const batch = outers.slice(start, start + ROWS_AT_ONCE);
    const found = await allOf(batch.map((outer) => unlessHalted(rowsWith(outer), generating.findings)));
    checkCount(count, options);
    rows.push(...found.flatMap((some) => some ?? []));
  }
  return rows;
}

function joinedStrings(outer: Row, inner: Row, field: Field): Written {
  const all = new Map<string, Written>();
  for (const [key, member] of [outer, inner].flatMap(({ parameters }) => parameters.entries())) {
    const text = printed(member.value);
    if ((all.get(key)?.value ?? text) !== text) {
      const advice = /^path\b/.test(key) ? 'give one a pathParamPrefix' : 'rename one';
      throw new Halt(
        field.refusal(renderFailed, `both generators give ${show(key)}, with different values; ${advice}`),
      );
    }
    all.set(key, member.as(text));
  }
  return mapOf(all);
}

export async function generateMerge(options: Field, generating: Generating): Promise<Row[]> {
  const generators = options.at('generators').items();
  const keys = options
    .at('mergeKeys')
    .items()
    .map(({ text }) => text);
  if (generators.length < 2)
    throw new Halt(options.at('generators').refusal(renderFailed, 'a merge takes at least two generators'));
  if (keys.length === 0)
    throw new Halt(options.at('mergeKeys').refusal(renderFailed, 'a merge needs at least one key'));
  const [base = new Map<string, Row>(), ...overrides] = await allOf(
    generators.map(async (generator, index) => {
      const rows = await generating.generate(generator, {
        ...generating,
        isOverride: generating.isOverride || index > 0,
      });
      return byMergeKeys(rows, keys, generator);
    }),
  );
  return [...base].map(([key, first]) =>
    overrides.reduce((row, others) => {
      const other = others.get(key);
      if (!other) return row;
      const { parameters } = row;
      return combined(
        row,
        other,
        generating.templates.isGo
          ? overlaid(parameters, other.parameters)
          : parameters.with(Object.fromEntries(other.parameters.entries())),
      );
    }, first),
  );
}

/** A key is looked up as it is, so with goTemplate one with a dot finds nothing. */
function byMergeKeys(rows: readonly Row[], keys: readonly string[], generator: Field): Map<string, Row> {
  const found = new Map<string, Row>();
  for (const row of rows) {
    const key = canonicalJson(keys.map((one) => row.parameters.at(one).value ?? null));
    if (found.has(key)) {
      const message = `two rows of this generator have the same ${listed(keys.map(show))}, so they cannot be merged`;
      throw new Halt({
        ...generator.refusal(renderFailed, message),
        isUncertain: (row.doubt ?? found.get(key)?.doubt) !== undefined,
      });
    }
    found.set(key, row);
  }
  return found;
}
