// Holds a pod against the levels that its Namespace enforces and warns of.
import { formatPath } from '../../../object/field-path.js';
import { doubted, type Finding } from '../../../object/finding.js';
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

export function evaluate(pod: core.Pod, context: Context<core.Pod>, namespace?: AtHand<core.Namespace>): Finding[] {
  const label = (name: string): string | undefined => namespace?.object.metadata.labels?.[LABEL_PREFIX + name];
  const release = releaseOf(context.kubernetesVersion, context.featureGates);
  const violations = (
    level: PodSecurityLevel,
    version: string | undefined,
    why: (level: string) => string,
  ): Finding[] => {
    if (level === 'privileged') return [];
    const standards = new Standards(version ?? 'latest', release);
    const inspection = inspect(pod, level, standards);
    const reason = why(`the Pod Security level ${level}${standards.pinned ? ` of ${standards.pinned}` : ''}`);
    return (level === 'baseline' ? BASELINE : RESTRICTED)
      .flatMap((control) => control(inspection))
      .map((finding) => ({ ...finding, message: `${finding.message}, since ${reason}` }));
  };

  const name = `Namespace ${show(context.id.namespace)}`;
  const [enforce, enforceVersion, warn] = [label('enforce'), label('enforce-version'), label('warn')];
  const enforced = levelNamed(enforce);
  let refusals: Finding[];
  if (enforced) refusals = violations(enforced, enforceVersion, (level) => `${name} enforces ${level}`);
  else if (enforce !== undefined)
    refusals = violations('restricted', enforceVersion, (level) => `${name} has a bad label, which enforces ${level}`);
  else {
    const lack = namespace ? 'has no label of its own' : 'is not at hand with a label of its own';
    const why = (level: string): string => `the config's podSecurity enforces ${level} and ${name} ${lack}`;
    refusals = violations(context.podSecurity ?? 'privileged', enforceVersion, why);
    const doubt = doubtAboutDefault(context, namespace);
    if (doubt) refusals = refusals.map((one) => doubted(one, doubt));
  }

  // With no label of its own, `warn` follows `enforce`, and can differ from it only in its version.
  const warnVersion = label('warn-version');
  const warned = warn === undefined && warnVersion !== undefined ? enforced : levelNamed(warn);
  const refused = new Set(refusals.map(({ field }) => formatPath(field)));
  const warnings = violations(warned ?? 'privileged', warnVersion, (level) => `${name} warns of pods below ${level}`)
    .filter(({ field }) => !refused.has(formatPath(field)))
    .map((finding): Finding => ({ ...finding, severity: 'warning' }));

  const findings = [...refusals, ...warnings];
  const doubt = namespace?.doubt;
  return doubt ? findings.map((finding) => doubted(finding, doubt)) : findings;
}

/** The setting is the user's word on the cluster, so it holds for a Namespace that is not at hand, unless there is a sign against it. */
function doubtAboutDefault(
  { id, surroundings }: Context<core.Pod>,
  namespace: AtHand<core.Namespace> | undefined,
): string | undefined {
  if (id.namespace === SYSTEM_NAMESPACE) return USUAL_EXEMPTION;
  const file = namespace ? undefined : surroundings?.definedIn(NAMESPACE, '', id.namespace);
  return file && `${file} has that Namespace, but is not known to reach this cluster; supply it with --existing`;
}

function levelNamed(label: string | undefined): PodSecurityLevel | undefined {
  return POD_SECURITY_LEVELS.find((level) => level === label);
}
