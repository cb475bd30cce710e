// Findings that the way in which a repository is delivered puts in doubt.
import { valueIn } from '../../object/field-path.js';
import { groupKindOf } from '../../object/identity.js';
import { getOrCreate, groupBy } from '../../object/maps.js';
import type { CheckResult, ObjectFinding, ObjectResult } from '../../report/result.js';
import { objectOf } from '../../report/traced-place.js';
import { ingressBackend } from '../../rules/references/ingress-backend.js';
import { routeBackend } from '../../rules/references/route-backend.js';
import { scaleTarget } from '../../rules/references/scale-target.js';

export function heedDeliveryDoubts({ outcomes }: CheckResult): void {
  const delivered = groupBy(
    outcomes.filter(({ file }) => file.via && file.renderedFrom === 'kustomization'),
    kindOf,
  );
  const patched = new Map<string, boolean>();
  for (const outcome of outcomes) {
    outcome.findings = outcome.findings.filter((finding) => !mayLeadToUnrendered(outcome, finding));
    if (!outcome.file.unknowns?.isUndelivered) continue;
    for (const finding of outcome.findings) {
      if (finding.type !== 'FieldValueRequired' || finding.severity !== 'error') continue;
      const others = delivered.get(kindOf(outcome)) ?? [];
      const key = JSON.stringify([kindOf(outcome), finding.field]);
      if (!getOrCreate(patched, key, () => others.some((other) => getsFromPatch(other, finding)))) continue;
      finding.severity = 'warning';
      finding.message += ' (nothing delivers this file, and others of its kind get the field from a patch)';
    }
  }
}

function kindOf({ heading }: ObjectResult): string {
  return heading ? groupKindOf(heading) : '';
}

function getsFromPatch(outcome: ObjectResult, { field }: ObjectFinding): boolean {
  const object = objectOf(outcome);
  const trace = object && valueIn(field, object) !== undefined ? outcome.file.tracer?.(object) : undefined;
  const [resource, writer] = [trace?.placeOf([]), trace?.placeOf(field)];
  return (
    resource !== undefined && writer !== undefined && writer.document.source.file !== resource.document.source.file
  );
}

/** A chart names its Services and workloads after its release. */
function mayLeadToUnrendered(outcome: ObjectResult, { rule, field }: ObjectFinding): boolean {
  const { unrendered = [] } = outcome.file;
  if (field.at(-1) !== 'name' || ![scaleTarget.id, ingressBackend.id, routeBackend.id].includes(rule)) return false;
  const name = unrendered.length > 0 ? valueIn(field, objectOf(outcome) ?? null) : undefined;
  return typeof name === 'string' && unrendered.some((release) => `-${name}-`.includes(`-${release}-`));
}
