// What a downloaded chart does whatever its values. Its user can mend none of it, so only what stops a release is told.

import { stepOf, valueIn } from '../../object/field-path.js';
import { CRD_KIND, describeObject, type KubeObject } from '../../object/identity.js';
import { type Json, listAt } from '../../object/json.js';
import { getOrCreate, groupBy } from '../../object/maps.js';
import type { CheckResult, ObjectFinding, ObjectResult } from '../../report/result.js';
import { objectOf, placesOf } from '../../report/traced-place.js';
import { ownServerSideApply } from '../../rules/installer/applying.js';
import { unknownField } from '../../rules/kubernetes/decoding.js';

/** Warnings that only the chart's author could heed. */
const FOR_AUTHOR = ['kubernetes/deprecated', 'kubernetes/dubious', 'kubernetes/finalizer', 'references/role'];
/** By rule, the resource that an operator or a hook may make once it runs. */
const MADE_LATER: Readonly<Record<string, string>> = {
  'references/secret': 'secrets',
  'references/config-map': 'configmaps',
  'references/service-selector': 'pods',
};
const PATH_IN_CHART = /[/\\](?:charts[/\\][^/\\]+[/\\])*(?:templates|crds)[/\\].*/;

export function heedThirdPartyCharts({ outcomes }: CheckResult): void {
  const ofCharts = outcomes.filter(({ file }) => file.download && file.renderedFrom === 'chart');
  const releases = groupBy(ofCharts, ({ set, file: { via = [] } }) => [set, ...via.map(describeObject)].join('\n'));
  for (const release of releases.values()) {
    const rights = new Map<string, boolean>();
    const mayMake = (resource: string): boolean =>
      getOrCreate(rights, resource, () => release.some((one) => isRole(one) && letsCreate(objectOf(one), resource)));
    for (const outcome of release)
      outcome.findings = outcome.findings.flatMap((finding) => weighed(outcome, finding, mayMake) ?? []);
  }
}

function weighed(
  outcome: ObjectResult,
  finding: ObjectFinding,
  mayMake: (resource: string) => boolean,
): ObjectFinding | undefined {
  const { rule, severity, field, message } = finding;
  if (severity === 'error') {
    if (rule !== unknownField.id || isAppliedServerSide(outcome) || writerOf(outcome, finding) !== 'chart')
      return finding;
    const why = 'the chart itself writes it, and only server-side apply is sure to refuse it';
    return { ...finding, severity: 'warning', message: `${message} (${why})` };
  }
  // An API version that will go calls for a newer chart.
  const isForAuthor = FOR_AUTHOR.includes(rule) && field[0] !== 'apiVersion';
  const resource = MADE_LATER[rule];
  if (!isForAuthor && !resource) return finding;
  const writer = writerOf(outcome, finding);
  // The words of a selector are so common that most values hold one.
  const isOwn = writer === 'chart' || (writer === undefined && resource === 'pods');
  const isMadeLater = resource !== undefined && isOwn && mayMake(resource);
  return isMadeLater || (isForAuthor && writer === 'chart') ? undefined : finding;
}

function isAppliedServerSide(outcome: ObjectResult): boolean {
  const { installer, download } = outcome.file;
  const object = installer?.startsWith('Argo CD') ? objectOf(outcome) : undefined;
  return (object && ownServerSideApply(object)) ?? download?.isAppliedServerSide() ?? false;
}

/** Undefined if the user may have written it, but at no known line. */
function writerOf(outcome: ObjectResult, finding: ObjectFinding): 'chart' | 'user' | undefined {
  const file = placesOf(outcome)(finding)?.document.source.file;
  if (file !== undefined)
    return file.startsWith(outcome.document.source.file.replace(PATH_IN_CHART, '')) ? 'chart' : 'user';
  // A schema is so full of common words that the values would seem to hold them.
  if (outcome.heading?.kind === CRD_KIND) return 'chart';
  const object = objectOf(outcome);
  const wasGiven = object && outcome.file.tracer?.(object)?.wasGiven;
  if (!wasGiven) return undefined;
  const { rule, field, writtenAt = field } = finding;
  const key = writtenAt.slice(-1).map((segment) => `${stepOf(segment)}`);
  const texts = rule === unknownField.id ? [] : textsIn(valueIn(writtenAt, object));
  const words = texts.length > 0 ? texts : key;
  return words.some(wasGiven) ? undefined : 'chart';
}

function textsIn(value: Json | undefined): string[] {
  if (typeof value === 'string') return [value];
  return typeof value === 'object' && value !== null ? Object.values(value).flatMap(textsIn) : [];
}

function isRole({ heading }: ObjectResult): boolean {
  return heading?.kind === 'Role' || heading?.kind === 'ClusterRole';
}

function letsCreate(role: KubeObject | undefined, resource: string): boolean {
  return listAt(role, 'rules').some((rule) => {
    const has = (key: string, word: string): boolean => listAt(rule, key).some((one) => one === word || one === '*');
    return has('apiGroups', '') && has('resources', resource) && has('verbs', 'create');
  });
}
