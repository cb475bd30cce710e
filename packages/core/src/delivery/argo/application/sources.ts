// Which sources an Application has, and what Argo CD demands of them before it looks at any.
import type { InputFinding } from '../../../manifest/read.js';
import { show } from '../../../object/show.js';
import { missingSource } from '../../../rules/gitops.js';
import type { Field } from '../spec/field.js';

/** A hydrator commits what it renders from its dry source, and the cluster gets that. */
export function sourcesOf(spec: Field): Field[] {
  if (spec.at('sourceHydrator').isSet) return [spec.at('sourceHydrator', 'drySource')];
  return hasSeveralSources(spec) ? spec.at('sources').items() : [spec.at('source')];
}

/** A list of one counts too. */
export function hasSeveralSources(spec: Field): boolean {
  return !spec.at('sourceHydrator').isSet && spec.at('sources').items().length > 0;
}

/** By the name that a values file starts with, such as `$values`. */
export function referencesOf(spec: Field): Map<string, Field> {
  const named = sourcesOf(spec).filter((source) => source.at('ref').text);
  return new Map(named.map((source) => [`$${source.at('ref').text}`, source]));
}

export function findSourceFaults(spec: Field): InputFinding[] {
  const isOneOfSeveral = hasSeveralSources(spec);
  const refs = new Set<string>();
  return sourcesOf(spec).flatMap((source) => {
    const has = (key: string): boolean => source.at(key).text !== '';
    const refuse = (field: Field, message: string): InputFinding[] => [field.refusal(missingSource, message)];
    if (!source.isSet) return refuse(source, 'an Application needs a source');
    if (!has('repoURL')) return refuse(source.at('repoURL'), 'a source needs a repoURL');
    if (!has('path') && !has('chart') && !(isOneOfSeveral && has('ref'))) {
      const choices = isOneOfSeveral ? 'a path, a chart or a ref' : 'a path or a chart';
      return refuse(source.at('path'), `a source needs ${choices}; the path of a repository's top is "."`);
    }
    if (has('chart') && !has('targetRevision'))
      return refuse(source.at('targetRevision'), "a source with a chart needs the chart's version");
    const ref = source.at('ref');
    if (!has('ref') || ref.text.includes('${')) return [];
    if (!/^[\w-]+$/.test(ref.text)) return refuse(ref, 'a ref may hold only letters, digits, "-" and "_"');
    return refs.size === refs.add(ref.text).size ? refuse(ref, `another source has the ref ${show(ref.text)} too`) : [];
  });
}
