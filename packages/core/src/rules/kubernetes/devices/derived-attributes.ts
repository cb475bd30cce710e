// The attributes that a claim works out from those of a device, for its constraints to compare.
import { type CelType, describeType, SEMVER } from '../../../cel/declarations/types.js';
import { isSameType } from '../../../cel/static/unifier.js';
import { show } from '../../../object/show.js';
import type { Release } from '../../../release/release.js';
import type { resource } from '../../../release/types.js';
import {
  all,
  type Check,
  each,
  firstOf,
  maxItems,
  required,
  run,
  type Site,
  shape,
  uniqueBy,
} from '../checks/index.js';
import { checkCost, checkExpression } from './expressions.js';
import { declaredAttributeName } from './names.js';

const isScalar = (type: CelType): boolean =>
  ['bool', 'int', 'string', 'dyn'].includes(type.kind) || isSameType(type, SEMVER);

function resultProblem(type: CelType, release: Release): string | undefined {
  const takesLists = release.has('DRAListTypeAttributes');
  if (isScalar(takesLists && type.kind === 'list' ? type.element : type)) return undefined;
  return `gives ${describeType(type)}, but must give a string, int, bool or semver${takesLists ? ', or a list of them' : ''}`;
}

/** All expressions of a claim share one limit of cost. */
export const derivedAttributes: Check<resource.DeviceClaim> = ({ requests = [], constraints = [] }, site) => {
  let cost = 0;
  const expression: Check<string> = (source, here) => {
    cost += checkExpression(source, resultProblem, here);
  };

  /** `names` are those by which a constraint can refer to the request. */
  function checkRequest(demand: resource.ExactDeviceRequest | undefined, names: string[], here: Site): void {
    if (!demand?.derivedAttributes) return;
    const compared = constraints
      .filter(({ requests: targets = [] }) => targets.length === 0 || targets.some((name) => names.includes(name)))
      .map(({ matchAttribute, distinctAttribute }) => matchAttribute ?? distinctAttribute);
    const used: Check<string> = (name, there) => {
      if (!compared.includes(name))
        there.invalid(`no constraint on this request compares ${show(name)}; add one, or remove the attribute`);
    };
    const list = all<resource.DeviceDerivedAttribute[]>(
      maxItems(32),
      uniqueBy('name'),
      each(shape({ name: required(firstOf(declaredAttributeName, used)), expression: required(expression) })),
    );
    run(list, demand.derivedAttributes, here.at('derivedAttributes'));
  }

  for (const [index, { name = '', exactly, firstAvailable = [] }] of requests.entries()) {
    const here = site.at('requests', index);
    checkRequest(exactly, [name], here.at('exactly'));
    for (const [position, alternative] of firstAvailable.entries())
      checkRequest(alternative, [name, `${name}/${alternative.name}`], here.at('firstAvailable', position));
  }
  checkCost(cost, 'all derived attributes together', site);
};
