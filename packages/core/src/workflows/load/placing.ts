// What is known of an object that admission consults, from the file that it is found in.
import type { Placed } from '../../engine/at-hand.js';
import type { CrdIndex } from '../../engine/crd-index.js';
import type { Ruleset } from '../../engine/ruleset.js';
import type { Selector } from '../../labels/selector.js';
import type { Found } from '../../manifest/background.js';
import type { ManifestFile } from '../../manifest/file.js';
import { splitAtPlaceholders } from '../../manifest/open-text.js';
import { reasonToSkip } from '../../manifest/recognize.js';
import { CIPHERTEXT_MARK, isSealed, withStandIns } from '../../manifest/sops.js';
import { parsesAsTemplate } from '../../manifest/template.js';
import { describeObject, type Identity, identityKey, identityOf, type KubeObject } from '../../object/identity.js';
import { canonicalJson, objectAt, stringAt } from '../../object/json.js';
import { distinctBy } from '../../object/maps.js';
import { isHook } from '../../object/metadata.js';
import type { LoadedFile } from './loaded-file.js';

export interface Placing {
  rules: Ruleset;
  crds: CrdIndex;
  selector: Selector | undefined;
}

/** Undefined for what no cluster gets as it stands. */
export function place(found: Found, { file, location }: LoadedFile, placing: Placing): Placed | undefined {
  const { object: written, document } = found;
  const { rules, selector } = placing;
  if (!isSent(found, file) || selector?.matches(objectAt(written, 'metadata', 'labels')) === false) return undefined;
  const isEncrypted = document.text.includes(CIPHERTEXT_MARK);
  const hasGaps = isEncrypted || (document.text.includes('${') && hasPlaceholders(written, file));
  const object = isEncrypted ? (withStandIns(written).value as KubeObject) : written;
  const crds = placing.crds.visibleFrom(location);
  const id = rules.identify(object, crds, file.namespace);

  const namesNone = stringAt(object, 'metadata', 'namespace') === '';
  // With no CRD at hand, a parameter that names no namespace may need none.
  const isScopeUnknown = namesNone && rules.schemas.isNamespaced(object, crds) === undefined;
  const isChosen = file.namespace !== undefined || rules.namespace !== undefined;
  // Such files are applied together, and so to one namespace, whichever that is.
  const isOfBatch = !location.render && (file.set !== undefined || file.real === undefined);
  return {
    id: isScopeUnknown ? { ...id, namespace: '' } : id,
    object: rules.stamp(object, id).object,
    origin: 'input',
    file: file.source.file,
    location,
    doubt: hasGaps ? filledInLater(id) : doubtAbout(object, id, file),
    hasGaps,
    lacksNamespace: id.namespace !== '' && namesNone && !isScopeUnknown && !isChosen && !isOfBatch,
  };
}

/** Those that Argo CD creates with labels. A manifest of the Namespace wins over them. */
export function placeInstallersNamespaces(labelled: readonly LoadedFile[], written: readonly Placed[]): Placed[] {
  const keyOf = ({ id, location }: Placed): string => `${location.set}\n${identityKey(id)}`;
  const taken = new Set(written.map(keyOf));
  const created = labelled.map(({ file, location }): Placed => {
    const { namespace: name = '', namespaceLabels: labels, via, source } = file;
    const object = { apiVersion: 'v1', kind: 'Namespace', metadata: { name, labels } };
    const id = identityOf(object);
    const deliverer = via?.at(-1);
    const hasGaps = hasPlaceholders(object, file);
    const doubt = hasGaps ? filledInLater(id) : undefined;
    return {
      id,
      object,
      origin: 'input',
      file: deliverer ? describeObject(deliverer) : source.file,
      location,
      doubt,
      hasGaps,
    };
  });
  return distinctBy(created, (one) => keyOf(one) + canonicalJson(one.object)).filter((one) => !taken.has(keyOf(one)));
}

function filledInLater({ kind, name }: Identity): string {
  return `the ${kind} ${name} has values that are filled in later`;
}

function isSent({ object, document, path }: Found, { named }: ManifestFile): boolean {
  if (isSealed(object) || stringAt(object, 'metadata', 'name') === '') return false;
  if (named || path.length > 0) return true;
  return !reasonToSkip(object, document, () => true) && !parsesAsTemplate(document, object);
}

/** Where it is not known what fills a file's placeholders in, any may be one. */
function hasPlaceholders(object: KubeObject, { via, unknowns }: ManifestFile): boolean {
  const isPlaceholder = unknowns?.isPlaceholder ?? ((): boolean => via === undefined);
  return splitAtPlaceholders(canonicalJson(object), isPlaceholder).length > 1;
}

function doubtAbout(object: KubeObject, { kind, name }: Identity, file: ManifestFile): string | undefined {
  const what = `the ${kind} ${name}`;
  if (file.unknowns?.mayBeCompleted || file.isPartial)
    return `${what} may yet change, since not all that delivers ${file.source.file} could be followed`;
  return isHook(object) ? `${what} is a hook, which may not stay in the cluster` : undefined;
}
