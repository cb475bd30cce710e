// The patch for one write. As in a check, the stamps come first, and the mutating policies see them.
import { createPatch } from 'rfc6902';
import { liveHolder } from '../../engine/ledger.js';
import { mutateReviewed } from '../../engine/mutation.js';
import { subjectOf } from '../../labels/match.js';
import type { KubeObject } from '../../object/identity.js';
import { canonicalJson, type Json } from '../../object/json.js';
import { isTerminating } from '../../object/metadata.js';
import { isWholeWrite } from '../../object/rule.js';
import type { Write } from './review.js';
import { stampWrite } from './stamp.js';
import type { Arbiter, InTurn } from './validate.js';
import { finalFindings, type ReviewSettings, type Verdict } from './verdict.js';

/** The search for the fewest edits of a list takes time by the square of its length, and recurses as deep. */
const LONGEST_EDITED_LIST = 100;

/** For rules with no mutating policy. */
export function mutate(write: Write, settings: ReviewSettings): Verdict {
  if (isLeftAlone(write)) return { findings: [] };
  const { object, findings } = stampWrite(write, settings);
  return { findings: finalFindings(findings, write, settings), patch: patchBetween(write.object, object) };
}

/** The policies run during the call itself, and if they must run again, through `inTurn`. */
export async function mutateByPolicies(
  write: Write,
  settings: ReviewSettings,
  cluster: Pick<Arbiter, 'ledger' | 'catchUp'>,
  inTurn: InTurn = async (work) => work(),
): Promise<Verdict> {
  const { id, old, request } = write;
  if (!request || isLeftAlone(write)) return mutate(write, settings);
  const { rules, now } = settings;
  const stamped = stampWrite(write, settings);
  const run = (): ReturnType<typeof mutateReviewed> =>
    mutateReviewed(
      rules,
      { object: stamped.object, id, old, request },
      { inventory: cluster.ledger.inventoryFor(liveHolder(id)), now },
    );

  const first = run();
  const awaited = first.findings.flatMap(({ awaits }) => awaits ?? []);
  const { object, findings, failures, changedBy } =
    awaited.length > 0 ? await cluster.catchUp(awaited).then(() => inTurn(run)) : first;
  const graded = rules.grader.gradeAll([...findings, ...failures], subjectOf(stamped.object, id), now);
  return {
    findings: finalFindings([...stamped.findings, ...graded], write, settings),
    patch: patchBetween(write.object, object),
    changedBy,
    failedRules: failures.map(({ rule }) => rule),
  };
}

/** Nothing may keep an object that is being deleted from losing its finalizers. */
function isLeftAlone({ request, object }: Write): boolean {
  return !isWholeWrite(request) || isTerminating(object);
}

function patchBetween(before: KubeObject, after: KubeObject): Json[] {
  return createPatch(before, after, (from, to, pointer) => {
    if (from === to || ![from, to].some((one) => Array.isArray(one) && one.length > LONGEST_EDITED_LIST))
      return undefined;
    return canonicalJson(from) === canonicalJson(to) ? [] : [{ op: 'replace', path: pointer.toString(), value: to }];
  }) as unknown as Json[];
}
