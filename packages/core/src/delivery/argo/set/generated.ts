// One Application of an ApplicationSet: the template with a row filled in, and then the templatePatch.
import { embeddedIn } from '../../../manifest/embedded.js';
import type { ManifestFile } from '../../../manifest/file.js';
import { Source } from '../../../manifest/source.js';
import { joined } from '../../../manifest/unknowns.js';
import { Written } from '../../../manifest/written.js';
import { canonicalJson, isObject, listAt } from '../../../object/json.js';
import { stringifyJson } from '../../../object/stringify.js';
import { badVariable } from '../../../rules/gitops.js';
import type { Declared } from '../../declared.js';
import { LOCAL_CLUSTER } from '../spec/cluster-secrets.js';
import { Field } from '../spec/field.js';
import { mergePatched, overlaidWhereSet } from '../spec/merge.js';
import { holdsUnknown } from '../spec/placeholders.js';
import type { Generating } from './generating.js';
import { Halt } from './halt.js';
import type { Row } from './parameters.js';
import { checkForClusterTags } from './templates.js';

const FINALIZER = 'resources-finalizer.argocd.argoproj.io';
const MAY_BE_RENAMED = `the cluster is named ${LOCAL_CLUSTER.name} only if it has no Secret, and none is at hand`;

export interface Generated {
  application: Written;
  row: Row;
}

/** @param own is the generator's own template, which wins */
export async function generateApplication(
  spec: Field,
  own: Field,
  row: Row,
  generating: Generating,
): Promise<Generated> {
  const { templates, deliverer } = generating;
  const base = spec.at('template');
  const template = new Field(overlaidWhereSet(base.written, own.written), base.path);
  const hasParameters = Object.keys(row.parameters.value ?? {}).length > 0;
  const filled = hasParameters ? await templates.fill(template, row) : template.written;
  const getsFinalizer =
    !spec.at('syncPolicy', 'preserveResourcesOnDeletion').isOn &&
    listAt(filled.value, 'metadata', 'finalizers').length === 0;
  const finished = getsFinalizer ? withMetadata(filled, 'finalizers', new Written([FINALIZER])) : filled;
  const patched = await withPatch(finished, spec.at('templatePatch'), row, generating);
  checkForClusterTags(patched, row, base);
  const namespace = deliverer.written.at('metadata', 'namespace').as(deliverer.id.namespace || undefined);
  const type = { apiVersion: filled.as('argoproj.io/v1alpha1'), kind: filled.as('Application') };
  return { application: withMetadata(patched, 'namespace', namespace).with(type), row };
}

function withMetadata(application: Written, key: string, member: Written): Written {
  return application.with({ metadata: application.at('metadata').with({ [key]: member }) });
}

/** No list of an Application has a merge key but its finalizers. The project cannot be patched. */
async function withPatch(
  application: Written,
  field: Field,
  row: Row,
  { templates, deliverer }: Generating,
): Promise<Written> {
  if (!field.text) return application;
  const filled = await templates.fillText(field, row);
  const parsed = embeddedIn(filled);
  if (parsed.value === null) return application;
  if (!isObject(parsed.value)) {
    const message = 'once it is filled in, this is not valid YAML for a map';
    throw new Halt(
      holdsUnknown(filled.value, deliverer) ? field.unfollowed(message) : field.refusal(badVariable, message),
    );
  }
  const patch = new Written(parsed.value, (path) => parsed.placeOf(path) ?? field.written.placeOf([]));
  const patched = mergePatched(application, patch);
  const added = listAt(patch.value, 'metadata', 'finalizers');
  const finalizers = [...new Set([...added, ...listAt(application.value, 'metadata', 'finalizers')])];
  const merged = added.length > 0 ? withMetadata(patched, 'finalizers', patch.as(finalizers)) : patched;
  return merged.with({ spec: merged.at('spec').with({ project: application.at('spec', 'project') }) });
}

export function fileOf({ application, row }: Generated, { file, trace }: Declared): ManifestFile {
  const sources = canonicalJson([
    application.at('spec', 'source').value ?? null,
    application.at('spec', 'sources').value ?? null,
  ]);
  const doubt = row.doubt ?? (row.isBareCluster && sources.includes(LOCAL_CLUSTER.name) ? MAY_BE_RENAMED : undefined);
  return {
    source: new Source(file.source.file, stringifyJson(application.value ?? {}), { isRendered: true }),
    path: file.path,
    named: true,
    isFilled: true,
    unknowns: joined({ mayBeCompleted: doubt }),
    tracer: () => ({
      inputs: [...(file.real === undefined ? (trace()?.inputs ?? []) : [file.real]), ...row.inputs],
      placeOf: application.placeOf,
    }),
  };
}
