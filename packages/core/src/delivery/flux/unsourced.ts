// A Kustomization or a HelmRelease that does not say where its files come from.
import type { FieldPath } from '../../object/field-path.js';
import { isObject, stringAt, valueAt } from '../../object/json.js';
import { show, typeName } from '../../object/show.js';
import { closest } from '../../object/suggest.js';
import { missingSource } from '../../rules/gitops.js';
import type { Declared } from '../declared.js';
import { unfollowed } from '../outcomes.js';
import type { Outcome } from '../tool.js';
import { HELM_RELEASE } from './kinds.js';
import { remark } from './obstacle.js';
import { isUnknown, whyUnknown } from './unknown-text.js';

/** One that nothing delivers may be a patch, or may get its source from one. */
export function unsourced(deliverer: Declared): Outcome[] {
  const { object, file } = deliverer;
  const isDelivered = file.installer !== undefined;
  const seemsWhole = stringAt(object, 'spec', 'path') || stringAt(object, 'spec', 'chart', 'spec', 'chart');
  if (!isDelivered && !seemsWhole) return [];
  const needed = neededBy(deliverer);
  const lacking = needed.find((keys) => !stringAt(object, ...keys)) ?? [];
  const depth = lacking.findIndex((_, index) => !isObject(valueAt(object, ...lacking.slice(0, index + 1))));
  const [parent, key = ''] = [lacking.slice(0, depth), lacking[depth]];
  const value = valueAt(object, ...parent, key) ?? '';
  if (typeof value === 'string' && isUnknown(deliverer, value))
    return [unfollowed([...parent, key], whyUnknown('its source', deliverer, value))];

  const siblings = Object.keys(Object(valueAt(object, ...parent)));
  const others = siblings.filter((one) => !needed.flat().includes(one));
  const slip = siblings.includes(key) ? undefined : closest(key, others);
  const path = [...parent, key].join('.');
  const expected = depth === lacking.length - 1 ? 'a string' : 'a map';
  const problem =
    value === ''
      ? `Flux needs ${path}${path === 'spec.chart' ? ' or spec.chartRef' : ''}, which is missing`
      : `Flux needs ${expected} at ${path}, but found ${typeName(value)}`;
  const field: FieldPath = [...parent, slip ?? key];
  const message = slip ? `${problem}; is ${show(slip)} meant to be ${show(key)}?` : problem;
  return [{ findings: [{ ...remark(missingSource, field, message), isUncertain: !isDelivered, isNotRendered: true }] }];
}

function neededBy({ id, object }: Declared): string[][] {
  const referenceAt = (...keys: string[]): string[][] => ['kind', 'name'].map((key) => ['spec', ...keys, key]);
  if (id.kind !== HELM_RELEASE.kind) return referenceAt('sourceRef');
  const keys = Object.keys(Object(valueAt(object, 'spec')));
  if (!keys.includes('chart') && closest('chartRef', keys)) return referenceAt('chartRef');
  return [['spec', 'chart', 'spec', 'chart'], ...referenceAt('chart', 'spec', 'sourceRef')];
}
