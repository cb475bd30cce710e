import { canonicalJson, isObject } from '../../../object/json.js';
import { show } from '../../../object/show.js';
import { missingPath } from '../../../rules/gitops.js';
import { kustomizationIn } from '../../kustomization-file.js';
import { findingOf } from '../../outcomes.js';
import type { Outcome } from '../../tool.js';
import type { Field } from '../spec/field.js';
import { holdsUnknown } from '../spec/placeholders.js';
import { edited } from './kustomize-edits.js';
import type { Location, Rendering } from './rendering.js';

export async function renderKustomize(location: Location, rendering: Rendering): Promise<Outcome> {
  const { tree, path: folder } = location;
  const { source, builder, deliverer } = rendering;
  const options = source.at('kustomize');
  const own = kustomizationIn(tree, folder);
  if (!own) {
    const message = `the source has options for Kustomize, but ${show(folder || '.')} has no kustomization.yaml`;
    return { findings: [source.at('path').refusal(missingPath, message)] };
  }
  // Kustomize tells best what is wrong with a file that cannot be edited.
  const content = isObject(own.content?.value) ? own.content : undefined;
  const edit = content && edited(content, location, rendering);
  if (edit && edit.findings.length > 0) return { inputs: [tree.nameOf(own.path).real], findings: edit.findings };
  const isChanged = canonicalJson(edit?.kustomization.value) !== canonicalJson(content?.value);
  const built = await builder.kustomize({ tree, folder, kustomization: isChanged ? edit?.kustomization : undefined });
  // A placeholder in the options may be the cause of a failure.
  const isInDoubt = holdsUnknown(options.value, deliverer);
  const failures = built.failures.map((failure) => (isInDoubt ? { ...failure, isCertain: false } : failure));
  const findings = failures.map((failure, index) => {
    const name = unmatchedReplicaIn(failure.message, options);
    const place = name?.written.placeOf([]) ?? failure.place;
    return findingOf({ ...failure, place }, (name ?? source.at('path')).path, index);
  });
  return { files: built.files, inputs: built.inputs, findings };
}

function unmatchedReplicaIn(complaint: string, options: Field): Field | undefined {
  return options
    .at('replicas')
    .items()
    .map((item) => item.at('name'))
    .findLast(({ text }) => complaint.includes(`resource with name ${text} does not match a config`));
}
