// Findings that the way in which a repository is delivered puts in doubt.
import { BOOTSTRAP_SOURCE, KUSTOMIZATION } from '../../delivery/flux/kinds.js';
import { patchesField } from '../../delivery/flux/patched-fields.js';
import { valueIn } from '../../object/field-path.js';
import { groupKindOf, groupOf } from '../../object/identity.js';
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
  const unfollowed = outcomes.filter(isUnfollowedKustomization);
  const known = new Map<string, boolean>();
  const whyMayBeSet = (outcome: ObjectResult, finding: ObjectFinding): string | undefined => {
    const holds = (test: string, anyOf: readonly ObjectResult[], fits: (other: ObjectResult) => boolean): boolean =>
      getOrCreate(known, JSON.stringify([test, kindOf(outcome), finding.field]), () => anyOf.some(fits));
    const others = delivered.get(kindOf(outcome)) ?? [];
    if (outcome.file.unknowns?.isUndelivered && holds('delivered', others, (other) => getsFromPatch(other, finding)))
      return 'nothing delivers this file, and others of its kind get the field from a patch';
    // All the patches on the way from Flux's bootstrap have been applied.
    if (outcome.file.via?.some(({ name }) => name === BOOTSTRAP_SOURCE)) return undefined;
    const kind = outcome.heading?.kind ?? '';
    return holds('unfollowed', unfollowed, (other) => patchesField(objectOf(other) ?? null, kind, finding.field))
      ? 'a Kustomization that could not be followed has a patch that sets it'
      : undefined;
  };
  for (const outcome of outcomes) {
    outcome.findings = outcome.findings.filter((finding) => !mayLeadToUnrendered(outcome, finding));
    for (const finding of outcome.findings) {
      const isMissing = finding.type === 'FieldValueRequired' && finding.severity === 'error';
      const why = isMissing ? whyMayBeSet(outcome, finding) : undefined;
      if (why === undefined) continue;
      finding.severity = 'warning';
      finding.message += ` (${why})`;
    }
  }
}

function isUnfollowedKustomization({ heading, findings }: ObjectResult): boolean {
  const isKustomization = heading?.kind === KUSTOMIZATION.kind && groupOf(heading.apiVersion) === KUSTOMIZATION.group;
  return isKustomization && findings.some(({ isNotRendered, field }) => isNotRendered && field[1] === 'sourceRef');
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
