// All that Keelguard's core can say about a text, by the name of the output.
import { createHash } from 'node:crypto';
import { Ledger } from '../src/engine/ledger.js';
import { ServerRules } from '../src/engine/server-rules.js';
import { plannerFor } from '../src/labels/instance/planner.js';
import { formatGithub } from '../src/report/github.js';
import { formatJson } from '../src/report/json.js';
import { formatJunit } from '../src/report/junit.js';
import { toPolicyReport } from '../src/report/policy-report.js';
import { formatSarif } from '../src/report/sarif.js';
import { formatText } from '../src/report/text.js';
import { mutate } from '../src/workflows/admission/mutate.js';
import { respond } from '../src/workflows/admission/response.js';
import { parseReview, REVIEW_TYPE } from '../src/workflows/admission/review.js';
import { validate } from '../src/workflows/admission/validate.js';
import { Audit } from '../src/workflows/audit.js';
import { checkFiles } from '../src/workflows/check/check-files.js';
import { labelFiles } from '../src/workflows/label.js';
import { toFiles, toInput } from '../src/workflows/library-input.js';
import { resultOrRefusal } from './clear-errors.js';

const locate = (path) => ({ path });
const hash = (text) => createHash('sha256').update(text).digest('hex');

export function reportsOn(text, { crds, existing, ...options }: Record<string, unknown> = {}) {
  const input = toInput(text, options);
  const background = {
    crds: crds ? toFiles(crds, 'crds') : undefined,
    existing: existing ? toFiles(existing, 'existing') : undefined,
  };
  const result = checkFiles({ ...input, ...background });
  const plan = plannerFor({ set: { app: 'shop' } });
  const labelled = resultOrRefusal(() => labelFiles({ ...input, paths: [], plan, output: 'files' })).result;
  return {
    text: formatText(result),
    json: formatJson(result),
    sarif: formatSarif(result, { locate, version: '0', hash }),
    junit: formatJunit(result, { locate, failOn: 'warning' }),
    github: formatGithub(result, { locate }),
    label: [labelled?.errors, labelled?.warnings].join('\n'),
  };
}

/** Of an update, and of the audit once it is stored beside the others. */
export async function serversOn(object, { old, others = [], ...options }) {
  const rules = new ServerRules(toInput([], options).config);
  const terms = { rules, now: new Date(), warnOnly: false };
  const request = { uid: '1', operation: 'UPDATE', object, oldObject: old };
  const review = parseReview(JSON.stringify({ ...REVIEW_TYPE, request }));
  const none = async () => [];
  const arbiter = { ledger: new Ledger([]), catchUp: async () => {}, contest: none, reserve: none };
  const audit = new Audit(rules, { onStale() {}, onCheck() {} });
  for (const one of [object, ...others]) audit.record(one);
  const verdicts = [...audit.keys()].flatMap((key) => audit.verdictOn(key, terms.now) ?? []);
  return {
    validate: JSON.stringify(respond('validate', review, await validate(review.write, terms, arbiter))),
    mutate: JSON.stringify(respond('mutate', review, { findings: mutate(review.write, terms).findings })),
    audit: JSON.stringify(verdicts.map(toPolicyReport)),
  };
}
