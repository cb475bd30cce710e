// The server's validation of an object that a controller makes, as far as its maker has not had it.

import { isWithin } from '../../../object/field-path.js';
import { type Finding, invalid } from '../../../object/finding.js';
import type { KubeObject } from '../../../object/identity.js';
import { describeBadKey, describeBadValue } from '../../../object/label-syntax.js';
import { dnsSubdomainProblem } from '../../../object/names.js';
import type { Place } from '../../../object/relay.js';
import { show } from '../../../object/show.js';
import type { Release } from '../../../release/release.js';
import type { core, meta } from '../../../release/types.js';
import { all, type Check, dnsLabel, type KindChecks, shape, Walk } from '../../kubernetes/checks/index.js';
import { findBareFinalizers } from '../../kubernetes/finalizer.js';
import { validateObjectMeta } from '../../kubernetes/object-meta.js';
import { POD_KINDS } from '../../kubernetes/pod/index.js';
import { beyondTemplate } from '../../kubernetes/pod/pod.js';
import { isRefusal } from '../../kubernetes/subjects.js';
import { WORKLOADS_KINDS } from '../../kubernetes/workloads/index.js';
import { label, NAME } from '../made/made.js';

const coveredPod: Check<core.Pod> = all(
  beyondTemplate,
  shape({ spec: shape({ hostname: dnsLabel, subdomain: dnsLabel }) }),
);

/** @param isCovered tells whether all that it has from its maker has passed as part of that */
export function findMadeFaults(
  object: KubeObject,
  places: readonly Place[],
  isCovered: boolean,
  release: Release,
): Finding[] {
  const findings = findMetadataFaults(object, places, isCovered);
  const key = `${object.apiVersion} ${object.kind}` as keyof KindChecks;
  const check = isCovered ? object.kind === 'Pod' && coveredPod : (POD_KINDS[key] ?? WORKLOADS_KINDS[key]);
  if (!check) return findings;
  for (const { rule, ...finding } of new Walk(check as Check<KubeObject>, object, undefined, release).findings)
    if (isRefusal({ rule })) findings.push(finding);
  return findings;
}

function findMetadataFaults(object: KubeObject, places: readonly Place[], isCovered: boolean): Finding[] {
  const { name = '', labels, annotations, finalizers } = object.metadata as meta.ObjectMeta;
  const findings: Finding[] = [];
  // The server generates a pod's name from any prefix that its owner can have.
  const problem = object.kind !== 'Pod' && dnsSubdomainProblem(name);
  if (problem) findings.push(invalid(NAME, `the name of the ${object.kind}, ${show(name)}, ${problem}`));
  // Nothing validates the metadata in a CronJob's jobTemplate.
  const isWhole = !isCovered || object.kind === 'Job';
  if (isWhole)
    for (const [key, value] of Object.entries(labels ?? {})) {
      const fault = describeBadKey(key) ?? describeBadValue(key, value);
      if (!fault) continue;
      // The server blames the whole map, but a label that a controller adds has a place of its own.
      const own = places.find(([made, , how]) => how === 'derived' && isWithin(label(key), made));
      findings.push(invalid(own?.[0] ?? ['metadata', 'labels'], fault));
    }
  if (isWhole || finalizers)
    findings.push(...validateObjectMeta({ annotations, finalizers }, ['metadata']), ...findBareFinalizers(object));
  return findings;
}
