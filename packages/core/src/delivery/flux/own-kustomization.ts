// Flux reads the kustomization at a path and writes it again, so it takes some that Kustomize itself refuses.
import type { InputFinding } from '../../manifest/read.js';
import { Written } from '../../manifest/written.js';
import { isNumeric, isObject, type Json } from '../../object/json.js';
import { show } from '../../object/show.js';
import { didYouMean } from '../../object/suggest.js';
import { renderFailed } from '../../rules/rendering.js';
import { remark } from './obstacle.js';

/** That of a value, or of each item of a list. All the scalars in `text` are strings. */
type Shape = 'text' | 'any' | { readonly [field: string]: Shape };

function shapeOfKustomization(): Shape {
  const all = (shape: Shape, names: string): Record<string, Shape> =>
    Object.fromEntries(names.split(' ').map((name) => [name, shape]));
  const options = { ...all('text', 'labels annotations'), ...all('any', 'disableNameSuffixHash immutable') };
  // Go's library makes no text of a number in an embedded struct.
  const generator = {
    ...all('any', 'namespace name behavior literals files envs env'),
    options: all('any', Object.keys(options).join(' ')),
  };
  const target = all('any', 'group version kind name namespace labelSelector annotationSelector');
  return {
    ...all('text', 'apiVersion kind openapi namePrefix nameSuffix namespace commonLabels commonAnnotations'),
    ...all('text', 'resources components crds bases configurations generators transformers validators'),
    ...all('text', 'patchesStrategicMerge buildMetadata'),
    ...all('any', 'replacements vars sortOptions helmGlobals helmCharts helmChartInflationGenerator'),
    ...all({ path: 'text', patch: 'text', target, options: 'any' }, 'patches patchesJson6902'),
    ...all(all('text', 'name newName tagSuffix newTag digest'), 'images imageTags'),
    metadata: all('text', 'name namespace labels annotations'),
    labels: { pairs: 'text', ...all('any', 'includeSelectors includeTemplates includeVolumeClaimTemplates fields') },
    replicas: { name: 'text', count: 'any' },
    configMapGenerator: generator,
    secretGenerator: { ...generator, type: 'any' },
    generatorOptions: options,
  };
}

export function reread(own: Written): { kustomization: Written; findings: InputFinding[] } {
  const findings: InputFinding[] = [];
  if (!isObject(own.value)) return { kustomization: own, findings };

  function read(written: Written, shape: Shape): Json {
    const { value = null } = written;
    if (shape === 'any') return value;
    if (Array.isArray(value)) return written.items().map((item) => read(item, shape));
    if (!isObject(value))
      return shape === 'text' && (isNumeric(value) || typeof value === 'boolean') ? `${value}` : value;
    const members = written.entries().flatMap(([key, member]): [string, Json][] => {
      if (shape === 'text') return [[key, read(member, shape)]];
      const known = Object.entries(shape).find(([field]) => field.toLowerCase() === key.toLowerCase());
      if (known) return [[key, read(member, known[1])]];
      const message = `Flux ignores the unknown field ${show(key)} of this kustomization${didYouMean(key, Object.keys(shape))}`;
      findings.push({
        ...remark(renderFailed, ['spec', 'path'], message),
        place: member.placeOf([]),
        isUncertain: true,
      });
      return [];
    });
    return Object.fromEntries(members);
  }

  const kustomization = new Written(read(own, shapeOfKustomization()), own.placeOf);
  if (own.entries().some(([key, list]) => key.toLowerCase() === 'resources' && list.items().length > 0))
    return { kustomization, findings };
  // Flux does this so that Kustomize does not refuse it as empty.
  return { kustomization: kustomization.with({ buildMetadata: new Written(['originAnnotations']) }), findings };
}
