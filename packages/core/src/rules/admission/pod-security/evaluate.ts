// Holds a pod against the levels that its Namespace enforces and warns of.
import { type FieldPath, formatPath, isWithin } from '../../../object/field-path.js';
import { allDoubted, type Finding } from '../../../object/finding.js';
import { SYSTEM_NAMESPACE } from '../../../object/provided.js';
import { type Context, POD_SECURITY_LEVELS, type PodSecurityLevel } from '../../../object/rule.js';
import { show } from '../../../object/show.js';
import type { AtHand } from '../../../object/surroundings.js';
import { Standards } from '../../../release/pod-security.js';
import { releaseOf } from '../../../release/release.js';
import type { core } from '../../../release/types.js';
import { NAMESPACE } from '../kinds.js';
import { BASELINE } from './baseline.js';
import { inspect } from './inspection.js';
import { LABEL_PREFIX } from './labels.js';
import { RESTRICTED } from './restricted.js';

const USUAL_EXEMPTION = `a cluster with a default level usually exempts ${SYSTEM_NAMESPACE}; a label on that Namespace settles it`;

type Namespace = AtHand<core.Namespace> | undefined;

export function evaluatePod(pod: core.Pod, context: Context<unknown>, namespace: Namespace): Finding[] {
  const refusals = refusalsOf(pod, context, namespace);
  const refused = new Set(refusals.map(({ field }) => formatPath(field)));
  const warnings = warningsOf(pod, context, namespace).filter(({ field }) => !refused.has(formatPath(field)));
  return allDoubted([...refusals, ...warnings], namespace?.doubt);
}

/** No pod is made of it, so the server only warns. */
export function evaluateTemplate(
  { template }: core.PodTemplate,
  context: Context<unknown>,
  namespace: Namespace,
): Finding[] {
  const warnings = warningsOf(template, context, namespace);
  return allDoubted(warnings, namespace?.doubt).map((one) => ({ ...one, field: ['template', ...one.field] }));
}

function refusalsOf(pod: core.PodTemplateSpec, context: Context<unknown>, namespace: Namespace): Finding[] {
  const name = `Namespace ${show(context.id.namespace)}`;
  const [enforce, version] = [labelOf(namespace, 'enforce'), labelOf(namespace, 'enforce-version')];
  if (enforce !== undefined) {
    const enforced = levelNamed(enforce);
    const verb = enforced ? 'enforces' : namespace?.doubt ? 'may enforce' : 'has a bad label, which enforces';
    const why = (level: string): string => `${name} ${verb} ${level}`;
    return violations(pod, context, enforced ?? 'restricted', version, why);
  }
  const lack = namespace ? 'has no label of its own' : 'is not at hand with a label of its own';
  const why = (level: string): string => `the config's podSecurity enforces ${level} and ${name} ${lack}`;
  const refusals = violations(pod, context, context.podSecurity, version, why);
  return allDoubted(refusals, doubtAboutDefault(context, namespace));
}

/** With no label of its own, `warn` follows `enforce`. */
function warningsOf(pod: core.PodTemplateSpec, context: Context<unknown>, namespace: Namespace): Finding[] {
  const mode = labelOf(namespace, 'warn') === undefined ? 'enforce' : 'warn';
  const version = labelOf(namespace, 'warn-version') ?? labelOf(namespace, `${mode}-version`);
  const why = (level: string): string => `Namespace ${show(context.id.namespace)} warns of pods below ${level}`;
  const found = violations(pod, context, levelNamed(labelOf(namespace, mode)), version, why);
  return found.map((finding) => ({ ...finding, severity: 'warning' }));
}

function violations(
  pod: core.PodTemplateSpec,
  context: Context<unknown>,
  level: PodSecurityLevel | undefined,
  version: string | undefined,
  why: (level: string) => string,
): Finding[] {
  if (!level || level === 'privileged') return [];
  const standards = new Standards(version ?? 'latest', releaseOf(context.kubernetesVersion, context.featureGates));
  const isUnknown = (field: FieldPath): boolean => context.unknownFields?.some((one) => isWithin(field, one)) ?? false;
  const inspection = inspect(pod, { level, standards, isUnknown });
  const reason = why(`the Pod Security level ${level}${standards.pinned ? ` of ${standards.pinned}` : ''}`);
  return (level === 'baseline' ? BASELINE : RESTRICTED)
    .flatMap((control) => control(inspection))
    .map((finding) => ({ ...finding, message: `${finding.message}, since ${reason}` }));
}

function labelOf(namespace: Namespace, name: string): string | undefined {
  return namespace?.object.metadata.labels?.[LABEL_PREFIX + name];
}

/** The setting is the user's word on the cluster, so it holds for a Namespace that is not at hand, unless there is a sign against it. */
function doubtAboutDefault({ id, surroundings }: Context<unknown>, namespace: Namespace): string | undefined {
  if (id.namespace === SYSTEM_NAMESPACE) return USUAL_EXEMPTION;
  const file = namespace ? undefined : surroundings?.definedIn(NAMESPACE, '', id.namespace);
  return file && `${file} has that Namespace, but is not known to reach this cluster; supply it with --existing`;
}

function levelNamed(label: string | undefined): PodSecurityLevel | undefined {
  return POD_SECURITY_LEVELS.find((level) => level === label);
}
