// What the `kustomize edit` commands that Argo CD runs make of a kustomization.
import type { InputFinding } from '../../../manifest/read.js';
import { Written } from '../../../manifest/written.js';
import { listAt, objectAt, stringAt } from '../../../object/json.js';
import { show } from '../../../object/show.js';
import { missingPath } from '../../../rules/gitops.js';
import { renderFailed } from '../../../rules/rendering.js';
import { describeAbsent } from '../../absent.js';
import { isUrl } from '../../addresses.js';
import { treePath } from '../../tree.js';
import { glob, PATH_MATCH } from '../files/globs.js';
import type { Field } from '../spec/field.js';
import { isZero, mapOf } from '../spec/merge.js';
import { holdsUnknown, unknownAmong } from '../spec/placeholders.js';
import type { Location, Rendering } from './rendering.js';

interface Editing extends Rendering {
  own: Written;
  options: Field;
  location: Location;
  findings: InputFinding[];
}

/** The members of the kustomization that change. */
type Edit = (editing: Editing) => Record<string, Written>;

const EDITS: Edit[] = [
  setNames,
  setImages,
  setReplicas,
  addLabels,
  addAnnotations,
  addPatches,
  addComponents,
  setCapabilities,
];
/** Keeps that part of the image that the kustomization gives. */
const AS_BEFORE = '*';

export function edited(
  own: Written,
  location: Location,
  rendering: Rendering,
): { kustomization: Written; findings: InputFinding[] } {
  const editing: Editing = { ...rendering, own, options: rendering.source.at('kustomize'), location, findings: [] };
  const kustomization = EDITS.reduce((all, edit) => all.with(edit(editing)), own);
  return { kustomization, findings: editing.findings };
}

function setNames({ options }: Editing): Record<string, Written> {
  const keys = ['namePrefix', 'nameSuffix', 'namespace'].filter((key) => options.at(key).text);
  return Object.fromEntries(keys.map((key) => [key, options.at(key).written.as(options.at(key).text)]));
}

function setImages({ own, options, expand, findings, deliverer }: Editing): Record<string, Written> {
  const given = options.at('images').items();
  if (given.length === 0) return {};
  const before = firstByName([...own.at('images').items(), ...own.at('imageTags').items()]);
  const after = new Map(before);
  for (const field of given) {
    const text = expand(field.text);
    const [, key = '', image = ''] = /^(?:((?:\$\{[^}]*\}|[^=])*)=)?(.*)$/s.exec(text) ?? [];
    const { name, ...pins } = splitImage(image);
    if (name === text && !holdsUnknown(text, deliverer))
      findings.push(
        field.refusal(renderFailed, `${show(text)} changes nothing; write NAME:TAG, NAME@DIGEST or NAME=IMAGE`),
      );
    const old = before.get(key || name);
    const parts = Object.entries({ name: key || name, newName: key && name, ...pins }).map(
      ([part, value]): [string, Written] =>
        value === AS_BEFORE && part !== 'name'
          ? [part, old?.at(part) ?? new Written(undefined)]
          : [part, field.written.as(value || undefined)],
    );
    after.set(key || name, field.written.as({}).with(Object.fromEntries(parts)));
  }
  return { images: sortedByName(after), imageTags: new Written(undefined) };
}

/** A colon before the first slash starts a registry's port, and one in a placeholder its default. */
function splitImage(image: string): { name: string; newTag: string; digest: string } {
  const masked = image.replace(/\$\{[^}]*\}/g, (placeholder) => '_'.repeat(placeholder.length));
  const from = Math.max(0, masked.indexOf('/'));
  const endAt = (mark: string): number => (masked.includes(mark, from) ? masked.indexOf(mark, from) : image.length);
  const [digest, tag] = [endAt('@'), Math.min(endAt('@'), endAt(':'))];
  return { name: image.slice(0, tag), newTag: image.slice(tag + 1, digest), digest: image.slice(digest + 1) };
}

function setReplicas({ own, options, findings, deliverer }: Editing): Record<string, Written> {
  const given = options.at('replicas').items();
  if (given.length === 0) return {};
  const all = firstByName(own.at('replicas').items());
  for (const field of given) {
    const count = field.at('count');
    if (/^[+-]?\d+$/.test(count.text || '0'))
      all.set(field.at('name').text, field.written.with({ count: count.written.as(Number(count.text)) }));
    else if (!holdsUnknown(count.text, deliverer))
      findings.push(count.refusal(renderFailed, `expected a whole number, but found ${show(count.value)}`));
  }
  return { replicas: sortedByName(all) };
}

function firstByName(entries: readonly Written[]): Map<string, Written> {
  return new Map(entries.toReversed().map((entry) => [stringAt(entry.value, 'name'), entry]));
}

function sortedByName(entries: ReadonlyMap<string, Written>): Written {
  return Written.list([...entries].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, entry]) => entry));
}

function addLabels(editing: Editing): Record<string, Written> {
  const { own, options, findings, expand } = editing;
  if (options.at('commonLabels').entries().length === 0) return {};
  const add = (pairs: Written): Written => withPairs(pairs, 'commonLabels', 'forceCommonLabels', expand, editing);
  const templates = options.at('labelIncludeTemplates');
  if (!options.at('labelWithoutSelector').isOn) {
    if (templates.isOn)
      findings.push(templates.refusal(renderFailed, 'Kustomize takes this only with labelWithoutSelector'));
    return { commonLabels: add(own.at('commonLabels')) };
  }
  const labels = own.at('labels').items();
  const found = labels.findIndex(
    (entry) => !entry.at('includeSelectors').value && Boolean(entry.at('includeTemplates').value) === templates.isOn,
  );
  const entry = labels[found] ?? new Written({ includeTemplates: templates.isOn });
  labels[found < 0 ? labels.length : found] = entry.with({ pairs: add(entry.at('pairs')) });
  return { labels: Written.list(labels) };
}

function addAnnotations(editing: Editing): Record<string, Written> {
  const { own, options } = editing;
  if (options.at('commonAnnotations').entries().length === 0) return {};
  const expand = options.at('commonAnnotationsEnvsubst').isOn ? editing.expand : String;
  const pairs = withPairs(own.at('commonAnnotations'), 'commonAnnotations', 'forceCommonAnnotations', expand, editing);
  return { commonAnnotations: pairs };
}

function withPairs(
  pairs: Written,
  option: string,
  force: string,
  expand: Rendering['expand'],
  { options, findings }: Editing,
): Written {
  const added = options
    .at(option)
    .entries()
    .map(([key, field]) => {
      if (Object.hasOwn(objectAt(pairs.value), key) && !options.at(force).isOn)
        findings.push(
          field.refusal(renderFailed, `the kustomization sets ${show(key)} too; remove one, or set ${force}`),
        );
      return [key, field.written.as(expand(field.text).replace(/^"(.*)"$/s, '$1'))];
    });
  return (pairs.value ? pairs : mapOf([])).with(Object.fromEntries(added));
}

function addPatches({ own, options }: Editing): Record<string, Written> {
  const given = options.written.at('patches').items();
  return given.length > 0 ? { patches: Written.list([...own.at('patches').items(), ...given]) } : {};
}

function addComponents(editing: Editing): Record<string, Written> {
  const components = editing.own.at('components').items();
  const before = components.length;
  for (const field of editing.options.at('components').items())
    for (const path of componentsAt(field, editing))
      if (!components.some(({ value }) => value === path)) components.push(field.written.as(path));
  return components.length > before ? { components: Written.list(components) } : {};
}

function componentsAt(
  field: Field,
  { location: { tree, path: folder }, options, findings, deliverer }: Editing,
): string[] {
  const path = treePath(folder, field.text);
  const unfetched = path === undefined ? undefined : tree.unfetched?.(path);
  const unknown = unfetched ? field.unfollowed(unfetched.reason) : unknownAmong([field], deliverer);
  if (unknown) findings.push(unknown);
  else if (path !== undefined && tree.kindAt(path)) return [field.text];
  else if (options.at('ignoreMissingComponents').isOn) return [];
  else if (isUrl(field.text) || /^(?:[\w-]+\.)+[a-z]+\//.test(field.text)) return [field.text];
  else if (path === undefined)
    findings.push(field.refusal(missingPath, `${show(field.text)} leads out of the repository`));
  else {
    const up = folder ? '../'.repeat(folder.split('/').length) : '';
    const matches = glob(tree, path, PATH_MATCH).map((match) => up + match.path);
    if (matches.length > 0) return matches;
    findings.push(field.refusal(missingPath, describeAbsent(tree, 'folder', path)));
  }
  return [];
}

/** Argo CD passes these as flags, which win over what each of the helmCharts says. */
function setCapabilities({ own, options }: Editing): Record<string, Written> {
  const given = ['kubeVersion', 'apiVersions'].filter((key) => !isZero(options.at(key).value));
  if (given.length === 0 || listAt(own.value, 'helmCharts').length === 0) return {};
  const members = Object.fromEntries(given.map((key) => [key, options.at(key).written]));
  return {
    helmCharts: Written.list(
      own
        .at('helmCharts')
        .items()
        .map((chart) => chart.with(members)),
    ),
  };
}
