// The AdmissionReview that goes back to the API server.
import { MAX_FINDINGS_OF_AN_OBJECT } from '../../engine/grading.js';
import { formatPath } from '../../object/field-path.js';
import { describeFinding, type RuleFinding } from '../../object/finding.js';
import { describeObject } from '../../object/identity.js';
import type { JsonObject } from '../../object/json.js';
import { counted } from '../../object/show.js';
import { printable } from '../../report/terminal.js';
import { REVIEW_TYPE, type Review } from './review.js';
import { isError, type Verdict } from './verdict.js';
import { fitted, type WebhookName } from './warnings.js';

export function respond(webhook: WebhookName, { uid, write }: Review, { findings, patch }: Verdict): JsonObject {
  const errors = findings.filter(isError);
  const response: JsonObject = { uid, allowed: errors.length === 0 };
  if (write && errors.length < findings.length) {
    const warnings = findings.filter((found) => !isError(found));
    warnings.sort((a, b) => Number(b.wasError ?? false) - Number(a.wasError ?? false));
    const object = printable(describeObject(write.id));
    // kubectl shows a text only once, however many objects have it.
    const texts = warnings.map((warning) => `${describe(warning)} (${object})`);
    response.warnings = fitted(texts, webhook, {
      object,
      isCapped: findings.length >= MAX_FINDINGS_OF_AN_OBJECT,
    });
  }
  if (write && errors.length > 0) {
    const heading = `${printable(describeObject(write.id))} has ${counted(errors.length, 'error')}:`;
    // Not 422, on which `kubectl apply --force` deletes the object and tries to create it anew.
    response.status = {
      ...failure(403, 'Forbidden', [heading, ...errors.map(describe)].join('\n  ')),
      details: { group: write.id.group, kind: write.id.kind, name: write.id.name, causes: errors.map(toCause) },
    };
  } else if (patch?.length) {
    response.patchType = 'JSONPatch';
    response.patch = toBase64(JSON.stringify(patch));
  }
  return reviewWith(response);
}

/** For a write on which no verdict could be reached. */
export function respondUndecided({ uid }: Review, why: string, allowed: boolean): JsonObject {
  const message = printable(`Keelguard could not judge this request: ${why}`);
  const outcome = allowed ? { warnings: [message] } : { status: failure(503, 'ServiceUnavailable', message) };
  return reviewWith({ uid, allowed, ...outcome });
}

function reviewWith(response: JsonObject): JsonObject {
  return { apiVersion: REVIEW_TYPE.apiVersion, kind: REVIEW_TYPE.kind, response };
}

function failure(code: number, reason: string, message: string): JsonObject {
  return { status: 'Failure', code, reason, message };
}

/** The API server drops a warning that has a control character. */
function describe(finding: RuleFinding): string {
  return printable(`[${finding.rule}] ${describeFinding(finding)}`);
}

function toCause({ rule, type, field, message }: RuleFinding): JsonObject {
  return { reason: type, field: formatPath(field), message: printable(`[${rule}] ${message}`) };
}

function toBase64(text: string): string {
  return btoa(Array.from(new TextEncoder().encode(text), (byte) => String.fromCharCode(byte)).join(''));
}
