// A CEL expression on a device must compile, and be cheap enough for the largest device.
import type { CelType } from '../../../cel/declarations/types.js';
import { type Checked, estimateCost, typeCheck } from '../../../cel/static/index.js';
import type { Release } from '../../../release/release.js';
import { maxLength, type Site } from '../checks/index.js';
import { ATTRIBUTE, deviceEnvironment, deviceExtent, EXPRESSION_GATES } from './device-variable.js';

const MAX_COST = 1_000_000;
const MAX_BYTES = 10 * 1024;

/** What is wrong with the type of a result, to follow "the expression" in a sentence. */
type ResultCheck = (type: CelType, release: Release) => string | undefined;

/** Gives the estimated cost, or 0 if a fault has been reported. */
export function checkExpression(source: string, resultProblem: ResultCheck, site: Site): number {
  const { release } = site;
  if (Buffer.byteLength(source) > MAX_BYTES) {
    maxLength(MAX_BYTES)(source, site);
    return 0;
  }
  const checked = typeCheck(source, deviceEnvironment(release));
  const problem =
    'problem' in checked
      ? `does not compile: ${checked.problem}${gateAdvice(source, release)}`
      : (loopProblem(checked, release) ?? resultProblem(checked.type, release));
  if (problem) site.invalid(`the expression ${problem}`);
  if (problem || 'problem' in checked) return 0;
  const cost = estimateCost(checked, deviceExtent(checked), release);
  checkCost(cost, 'this expression', site);
  return cost > MAX_COST ? 0 : cost;
}

export function checkCost(cost: number, subject: string, site: Site): void {
  if (cost > MAX_COST)
    site.forbidden(
      `the estimated cost of ${subject} is over ${MAX_COST.toLocaleString('en-US')}; nest fewer loops, and read an attribute as device.attributes["domain"].name`,
    );
}

function gateAdvice(source: string, release: Release): string {
  const gate = EXPRESSION_GATES.find((one) => !('problem' in typeCheck(source, deviceEnvironment(release, one))));
  return gate ? `; it needs the feature gate ${gate}, and ${release.whereOn(gate)}` : '';
}

function loopProblem({ annotations }: Checked, release: Release): string | undefined {
  if (release.has('DRAListTypeAttributes')) return undefined;
  const loopsOverAttribute = [...annotations.keys()].some(
    (expr) => expr.kind === 'comprehension' && annotations.get(expr.range)?.type === ATTRIBUTE,
  );
  return loopsOverAttribute ? 'loops over an attribute, which is a single value; loop over a list or a map' : undefined;
}
