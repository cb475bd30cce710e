// How a Kustomization's spec, or a post-renderer, changes a kustomization.
import { isInside } from '../../manifest/offsets.js';
import { Written } from '../../manifest/written.js';
import { stringAt } from '../../object/json.js';
import { stringifyJson } from '../../object/stringify.js';

const NOTHING = new Written(undefined);

/** @param components are those of the spec that are to be used */
export function edited(own: Written, spec: Written, components: readonly Written[] = []): Written {
  const replaced = (key: string, from = key): Record<string, Written> => {
    const value = spec.at(from);
    return stringAt(spec.value, from) || value.items().length > 0 ? { [key]: value } : {};
  };
  const extended = (key: string, more: readonly Written[]): Record<string, Written> =>
    more.length > 0 ? { [key]: Written.list([...own.at(key).items(), ...more]) } : {};
  const itemsOf = (key: string): Written[] => spec.at(key).items();
  return own.with({
    ...replaced('namespace', 'targetNamespace'),
    ...replaced('namePrefix'),
    ...replaced('nameSuffix'),
    ...replaced('buildMetadata'),
    ...extended('components', components),
    ...extended('patches', itemsOf('patches').map(patchOf)),
    // Only the beta versions have these two, which hold their patches as values.
    ...extended('patchesStrategicMerge', itemsOf('patchesStrategicMerge').map(asText)),
    ...extended(
      'patchesJson6902',
      itemsOf('patchesJson6902').map((one) => patchOf(one.with({ patch: asText(one.at('patch')) }))),
    ),
    ...(itemsOf('images').length > 0 && {
      images: Written.list(itemsOf('images').reduce(withImage, own.at('images').items())),
    }),
  });
}

/** Any other field is the API server's to refuse, and never reaches Kustomize. */
function only(map: Written, keys: readonly string[]): Written {
  const others = Object.keys(Object(map.value)).filter((key) => !keys.includes(key));
  return map.with(Object.fromEntries(others.map((key) => [key, NOTHING])));
}

function patchOf(patch: Written): Written {
  const selector = ['group', 'version', 'kind', 'name', 'namespace', 'labelSelector', 'annotationSelector'];
  const target = patch.at('target');
  return only(patch, ['patch']).with({ target: target.value ? only(target, selector) : NOTHING });
}

function asText(patch: Written): Written {
  return new Written(stringifyJson(patch.value ?? null), (field) =>
    patch.placeOf(field.filter((step) => !isInside(step))),
  );
}

function withImage(images: Written[], image: Written): Written[] {
  const has = (key: string): boolean => stringAt(image.value, key) !== '';
  const index = images.findIndex(({ value }) => stringAt(value, 'name') === stringAt(image.value, 'name'));
  const earlier = images[index];
  if (!earlier) return [...images, only(image, ['name', 'newName', 'newTag', 'digest'].filter(has))];
  const keys = [
    ...(has('newName') ? ['newName'] : []),
    ...(has('newTag') || has('digest') ? ['newTag', 'digest'] : []),
  ];
  return images.with(index, earlier.with(Object.fromEntries(keys.map((key) => [key, image.at(key)]))));
}
