// The instance marks that the config asks for.
import type { Config } from '../config/config.js';
import { Change, InstanceError } from '../labels/instance/change.js';
import { planMarking } from '../labels/instance/instance.js';
import { labelOf, type Mark } from '../labels/instance/mark.js';
import type { Stamp } from '../labels/label-rules.js';
import { kindsOf, matchesObject, subjectOf } from '../labels/match.js';
import { namesKind } from '../labels/spared/kinds.js';
import { holds, reachOf } from '../labels/spared/reach.js';
import { type RuleFinding, under } from '../object/finding.js';
import type { Identity, KubeObject } from '../object/identity.js';
import { valueAt } from '../object/json.js';
import type { KindMatch } from '../object/rule.js';
import * as rules from '../rules/labels/stamp.js';

const LABELS = ['metadata', 'labels'];

export interface Stamped {
  object: KubeObject;
  findings: RuleFinding[];
}

/** Every stamp that matches the object as it is written, in order. One that fails leaves the object as it was. */
export function applyStamps(
  written: KubeObject,
  id: Identity,
  stamps: readonly Stamp[],
  destination: string | undefined,
  old?: KubeObject,
): Stamped {
  const subject = subjectOf(written, id);
  const stamped: Stamped = { object: written, findings: [] };
  const reach = reachOf(id, written, old);
  for (const { match, sparesNothing, ...mark } of stamps) {
    if (!matchesObject(match, subject) || !(sparesNothing || holds(match, id, reach))) continue;
    try {
      const { object, warnings } =
        sparesNothing || reach === 'all'
          ? planMarking(stamped.object, { ...mark, namespace: destination })
          : planMissingLabel(written, stamped.object, mark);
      stamped.object = object;
      stamped.findings.push(...warnings.map((warning) => under(rules.overwritten, warning)));
    } catch (error) {
      if (!(error instanceof InstanceError)) throw error;
      const message = `the mark of ${mark.app} cannot be set: ${error.finding.message}`;
      stamped.findings.push(under(rules.stamp, { ...error.finding, message }));
    }
  }
  return stamped;
}

/**
 * All that an object gets which is another program's. Its controller would replace it without end if a label that it selects
 * by, or the pod template, were changed, and a tracking id would have Argo CD prune it.
 */
function planMissingLabel(written: KubeObject, object: KubeObject, mark: Mark): Change {
  const label = labelOf(mark);
  const change = new Change(object);
  if (label && valueAt(written, ...LABELS, label.key) === undefined) change.put(LABELS, label.key, label.value);
  return change;
}

/**
 * A kind that a requirement names counts as named by the stamps that set its label. Otherwise the requirement would refuse
 * just those objects that the stamp spares, such as every replacement Pod.
 */
export function stampsOf({ require, stamp }: Config['labels']): Stamp[] {
  return stamp.map((one) => {
    const key = labelOf(one)?.key;
    const own = kindsOf(one.match);
    const required = require
      .filter(({ selector }) => selector.requirements.some((term) => term.key === key))
      .flatMap(({ match }) => kindsOf(match).filter(namesKind));
    const named = own.filter((kind) => !namesKind(kind)).flatMap((wildcard) => within(wildcard, required));
    return named.length > 0 ? { ...one, match: { ...one.match, kinds: [...own, ...named] } } : one;
  });
}

function within({ group }: KindMatch, kinds: readonly KindMatch[]): readonly KindMatch[] {
  if (group === '*') return kinds;
  return kinds.filter((kind) => kind.group === '*' || kind.group === group).map((kind) => ({ ...kind, group }));
}
