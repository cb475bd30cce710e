// What workloads ask of their pods, beyond what any pod template must be.
import { dnsLabelProblem } from '../../../object/names.js';
import { show } from '../../../object/show.js';
import type { core, meta } from '../../../release/types.js';
import { all, type Check, forbidden, onCreate, shape } from '../checks/index.js';
import { podTemplate } from '../pod/template.js';

const RESTART_POLICIES: readonly string[] = ['Always', 'OnFailure', 'Never'];

/** `known` are the policies to speak of. By default, the template's own check refuses any other. */
export function runsForever(
  known = (policy: string): boolean => RESTART_POLICIES.includes(policy),
): Check<core.PodTemplateSpec> {
  return shape({
    spec: shape({
      restartPolicy(policy, site) {
        if (policy === 'Always' || !known(policy)) return;
        const rule = `the pods of a ${site.walk.object.kind} must have "Always"; use a Job for work that ends`;
        site.notSupported(`the value is ${show(policy)}, but ${rule}`);
      },
      activeDeadlineSeconds: forbidden('for pods that are meant to keep running'),
    }),
  });
}

export const servingTemplate: Check<core.PodTemplateSpec> = all(podTemplate, runsForever());

export const namesPods: Check<meta.ObjectMeta> = onCreate(({ name = '' }, site) => {
  if (name.length <= 63 && !name.includes('.')) return;
  site.at('name').dubious(`the name becomes part of its pods' host names, but it ${dnsLabelProblem(name)} there`);
});
