// Flux reads the kustomization at a path and writes it again, so it takes some that Kustomize itself refuses.
import type { InputFinding } from '../../manifest/read.js';
import { Written } from '../../manifest/written.js';
import { isNumeric, isObject } from '../../object/json.js';
import { show } from '../../object/show.js';
import { didYouMean } from '../../object/suggest.js';
import { renderFailed } from '../../rules/rendering.js';
import { remark } from './obstacle.js';

const FIELDS = `apiVersion kind metadata openapi namePrefix nameSuffix namespace commonLabels labels commonAnnotations
  patchesStrategicMerge patchesJson6902 patches images imageTags replacements replicas vars sortOptions resources
  components crds bases configMapGenerator secretGenerator helmGlobals helmCharts helmChartInflationGenerator
  generatorOptions configurations generators transformers validators buildMetadata`;
/** All the scalars under these are strings. */
const TEXTUAL = ['namePrefix', 'nameSuffix', 'namespace', 'commonLabels', 'commonAnnotations', 'images', 'resources'];

export function reread(own: Written): { kustomization: Written; findings: InputFinding[] } {
  if (!isObject(own.value)) return { kustomization: own, findings: [] };
  const fields = FIELDS.split(/\s+/);
  const keys = Object.keys(own.value);
  const unknown = keys.filter((key) => !fields.some((field) => field.toLowerCase() === key.toLowerCase()));
  const findings = unknown.map((key) => {
    const message = `a kustomization has no field ${show(key)}, so Flux ignores it${didYouMean(key, fields)}`;
    return { ...remark(renderFailed, ['spec', 'path'], message), place: own.placeOf([key]), isUncertain: true };
  });
  const changes = [
    ...unknown.map((key) => [key, new Written(undefined)]),
    ...keys.filter((key) => TEXTUAL.includes(key)).map((key) => [key, withStrings(own.at(key))]),
  ];
  const kustomization = own.with(Object.fromEntries(changes));
  if (keys.some((key) => key.toLowerCase() === 'resources' && own.at(key).items().length > 0))
    return { kustomization, findings };
  // Flux does this so that Kustomize does not refuse it as empty.
  return { kustomization: kustomization.with({ buildMetadata: new Written(['originAnnotations']) }), findings };
}

function withStrings(written: Written): Written {
  const { value, placeOf } = written;
  if (isNumeric(value) || typeof value === 'boolean') return new Written(String(value), placeOf);
  if (Array.isArray(value))
    return new Written(
      written.items().map((item) => withStrings(item).value ?? null),
      placeOf,
    );
  if (!isObject(value)) return written;
  return written.with(Object.fromEntries(Object.keys(value).map((key) => [key, withStrings(written.at(key))])));
}
