// Tells manifests from the other YAML that repositories hold.

import { CRD_KIND, groupOf } from '../object/identity.js';
import { isAbsent, isObject, type Json, type JsonObject, stringAt } from '../object/json.js';
import { isReservedGroup } from '../release/kinds.js';
import type { Document } from './document.js';

export type SkipReason =
  | 'not a manifest'
  | 'tool configuration'
  | 'not YAML or JSON'
  | 'empty list'
  | 'encrypted'
  | 'Helm chart'
  | 'Kustomize folder'
  | 'library chart'
  | 'part of a chart'
  | 'unused component'
  | 'unused patch'
  | 'empty render'
  | 'not delivered'
  | 'schema location'
  | 'ignored path'
  | 'not selected';

/** The group is undefined for a document with no apiVersion. */
export type KindKnowledge = (group: string | undefined, kind: string) => boolean;

/** Tools whose own files look like manifests, `metadata` included, but never reach a cluster. */
const TOOL_GROUPS = new Set([
  'kustomize.config.k8s.io',
  'skaffold',
  'kind.x-k8s.io',
  'k3d.io',
  'eksctl.io',
  'kpt.dev',
  'tanka.dev',
  'backstage.io',
  'scaffolder.backstage.io',
]);
/** Just as Kustomize spells them. `isKustomizationFile` takes any letter case, since a near miss is no manifest either. */
export const KUSTOMIZATION_NAMES: readonly string[] = ['kustomization.yaml', 'kustomization.yml', 'Kustomization'];
const KUSTOMIZATION_FILE = /(?:^|[/\\])kustomization(?:\.ya?ml)?$/i;
const FLUX_API = /(?:(?:kustomize|helm)\.toolkit\.fluxcd|fluxcd\.controlplane)\.io\/v\d/;
const PATCH_DIRECTIVE = '$patch';
const VALUES_FILE = /values[^/\\]*$/i;
const API_VERSION_LINE = /^[ \t-]*["']?apiVersion["']?[ \t]*:|^[^#\r\n]*[{,][ \t]*["']?apiVersion["']?[ \t]*:/m;

/** Undefined for a manifest. */
export function reasonToSkip(value: Json, document: Document, isKnownKind: KindKnowledge): SkipReason | undefined {
  const { file } = document.source;
  if (!isObject(value)) return 'not a manifest';
  if (isToolConfiguration(value, file, isKnownKind) || isPatch(value, document)) return 'tool configuration';
  if ('metadata' in value && !(isAbsent(value.kind) && isAbsent(value.apiVersion))) return undefined;

  const apiVersion = stringAt(value, 'apiVersion');
  const kind = stringAt(value, 'kind');
  // Many charts have a value named kind, to choose between a Deployment and a DaemonSet.
  if (!apiVersion && VALUES_FILE.test(file)) return 'not a manifest';
  const isList = kind.endsWith('List') && apiVersion !== '' && 'items' in value;
  return isList || kind === 'List' || isKnownKind(apiVersion ? groupOf(apiVersion) : undefined, kind)
    ? undefined
    : 'not a manifest';
}

export function isToolConfiguration(value: JsonObject, file: string, isKnownKind: KindKnowledge): boolean {
  const apiVersion = stringAt(value, 'apiVersion');
  const group = groupOf(apiVersion);
  if (apiVersion === 'builtin') return true;
  if (TOOL_GROUPS.has(group)) return !(group.includes('.') && isKnownKind(group, stringAt(value, 'kind')));
  // Keelguard's own config, and a kubeconfig.
  if (value.kind === 'Config') return group === 'keelguard.dev' || apiVersion === 'v1';
  return !apiVersion && isKustomizationFile(file);
}

export function isKustomizationFile(file: string): boolean {
  return KUSTOMIZATION_FILE.test(file);
}

/** Flux has a kind named Kustomization too, which is a manifest. */
export function holdsFluxKustomization(text: string): boolean {
  return /^["']?apiVersion["']?: *["']?kustomize\.toolkit\.fluxcd\.io\//m.test(text);
}

/** Whether the text names the API of something that Flux or Argo CD delivers with. */
export function mayHoldDeliverer(text: string): boolean {
  return FLUX_API.test(text) || (text.includes('argoproj.io/v1alpha1') && text.includes('Application'));
}

export function hasApiVersionLine(text: string): boolean {
  // A manifest in UTF-16 with no byte order mark is broken, not foreign.
  const readable = text.replaceAll('\0', '');
  return readable.includes('apiVersion') && API_VERSION_LINE.test(readable);
}

/** Kustomize's patches have directives. Inside a custom resource one may be data, as in a tool's own list of patches. */
function isPatch(value: JsonObject, { text }: Document): boolean {
  if (PATCH_DIRECTIVE in value) return true;
  return (
    text.includes(PATCH_DIRECTIVE) &&
    isReservedGroup(groupOf(stringAt(value, 'apiVersion'))) &&
    value.kind !== CRD_KIND &&
    hasDirective(value.spec)
  );
}

function hasDirective(value: Json | undefined): boolean {
  return (
    typeof value === 'object' && value !== null && (PATCH_DIRECTIVE in value || Object.values(value).some(hasDirective))
  );
}
