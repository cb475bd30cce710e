// Reads and changes values so that each part keeps the place where it is written.
import { Written } from '../../manifest/written.js';
import { isObject, type Json } from '../../object/json.js';

export const NOTHING = new Written(undefined);

/** Keys of maps, and for each list a choice of its items. */
export type Route = readonly (string | ((item: Written, index: number) => boolean))[];

export const EACH = (): boolean => true;

/** Kustomize ignores the case of a field's name. */
export function option(config: Written, name: string): Written {
  const keys = isObject(config.value) ? Object.keys(config.value) : [];
  return config.at(keys.find((key) => key.toLowerCase() === name.toLowerCase()) ?? name);
}

export function optionText(config: Written, name: string): string {
  return textOf(option(config, name).value);
}

/** Empty unless it is a scalar. */
export function textOf(value: Json | undefined): string {
  return value === undefined || typeof value === 'object' ? '' : String(value);
}

/** Takes the last of the routes' ends as it is, even if it is absent. With a `creator`, maps on the way are made. */
export function edited(whole: Written, route: Route, change: (old: Written) => Written, creator?: Written): Written {
  const [step, ...rest] = route;
  if (step === undefined) return change(whole);
  if (typeof step !== 'string') {
    if (!Array.isArray(whole.value)) return whole;
    const items = whole.items().map((item, index) => (step(item, index) ? edited(item, rest, change, creator) : item));
    return Written.list(items, whole);
  }
  const map = whole.value === undefined ? creator?.as({}) : whole;
  if (!map || !isObject(map.value)) return whole;
  const old = map.at(step);
  const member = edited(old, rest, change, creator);
  return member === old ? whole : map.with({ [step]: member });
}

/** Undefined unless the route leads to a value. Of several items it takes the first. */
export function found(whole: Written, route: Route): Written | undefined {
  const end = route.reduce<Written | undefined>(
    (part, step) => (typeof step === 'string' ? part?.at(step) : part?.items().find(step)),
    whole,
  );
  return end?.value === undefined ? undefined : end;
}

/**
 * A map that two have written to. One that holds only scalars is a single setting, such as a container's limits, so it
 * stands where the later one wrote. What it lacks is missed where it was first written.
 */
export function overlaid(earlier: Written, later: Written, members: Record<string, Written>): Written {
  const { value, placeOf } = earlier.with(members);
  const isFlat = (): boolean => Object.values(value ?? {}).every((member) => typeof member !== 'object');
  return new Written(value, (field) =>
    field.length === 0 && Object.keys(members).length > 0 && isFlat() ? later.placeOf([]) : placeOf(field),
  );
}

/** Text that is joined from parts stands where the one is written that spoils it, or else where the first one is. */
export function joinedFrom(text: string, parts: readonly Written[], spoiler: RegExp): Written {
  return (parts.find(({ value }) => spoiler.test(textOf(value))) ?? parts[0] ?? NOTHING).as(text);
}
