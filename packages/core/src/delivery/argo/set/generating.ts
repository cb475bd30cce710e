// What all generators have in common.

import { limit } from '../../../manifest/input-rules.js';
import { LIMITS } from '../../../manifest/limits.js';
import type { InputFinding } from '../../../manifest/read.js';
import type { Written } from '../../../manifest/written.js';
import { allOf } from '../../../object/attempt.js';
import type { Declared } from '../../declared.js';
import type { Field } from '../spec/field.js';
import { mapOf } from '../spec/merge.js';
import type { Following } from '../spec/repository.js';
import { Halt } from './halt.js';
import type { Row } from './parameters.js';
import type { Templates } from './templates.js';

export interface Generating extends Following {
  templates: Templates;
  /** These three gain what a generator meets. */
  findings: InputFinding[];
  inputs: string[];
  uses: Declared[];
  /** Its rows only change those of another generator, so it may well have none. */
  isOverride?: boolean;
  /** Runs an item of a list of generators. @param outer are the parameters of the first generator of a matrix */
  generate(item: Field, generating: Generating, outer?: Row): Promise<Row[]>;
}

/** @throws Halt */
export type Generator = (options: Field, generating: Generating) => Promise<Row[]>;

/** Adds a generator's `values`, which are templates over the row itself. */
export async function withValues(row: Row, options: Field, { templates }: Generating): Promise<Row> {
  const given = options.at('values').entries();
  if (given.length === 0) return row;
  const values = await allOf(
    given.map(async ([key, field]): Promise<[string, Written]> => [key, await templates.fillText(field, row, true)]),
  );
  const members = templates.isGo
    ? { values: mapOf(values) }
    : Object.fromEntries(values.map(([key, value]) => [`values.${key}`, value]));
  return { ...row, parameters: row.parameters.with(members) };
}

export function checkCount(count: number, field: Field): void {
  if (count <= LIMITS.generatedApplications) return;
  const message = `this generates more than the limit of ${LIMITS.generatedApplications} Applications; split the ApplicationSet`;
  throw new Halt(field.refusal(limit, message));
}
