// Finds where a value of a chart's output is written: in a template, or in the values.
import { isInside } from '../../manifest/offsets.js';
import { ITS_KEY, type Place, type PlaceFinder, type Written } from '../../manifest/written.js';
import { type FieldPath, valueIn } from '../../object/field-path.js';
import type { KubeObject } from '../../object/identity.js';
import { stringAt } from '../../object/json.js';
import { getOrCreate } from '../../object/maps.js';
import { agrees, onlyPlace } from './alignment.js';
import { ChartFiles } from './chart-files.js';
import { NOTHING, textOf } from './editing.js';
import { copiedAmong, keyOf, renamedAmong } from './equal-values.js';
import type { Folder } from './folder.js';
import type { Part } from './template-outline.js';
import { isLike, likeliest, mayGive, TemplateSearch, type Writer } from './template-search.js';
import { allValuesIn, layered, type Value } from './values.js';

/** A chart or a subchart, with the values that its templates see. */
interface Member {
  files: ChartFiles | undefined;
  values: Written;
}

/** What `signsIn` gives for an object that fits, and bears no mark of the release. */
export const SIGNS_OF_ANY = 2;

export class ChartRelease {
  readonly #files: ChartFiles | undefined;
  /** By the start of their templates' paths, such as `charts/cache/`. */
  readonly #members = new Map<string, Member>();
  readonly #allValues = new Map<Member, Value[]>();

  /**
   * @param folder is undefined if the chart cannot be read
   * @param valuesOver gives the values, from the chart's own
   */
  constructor(
    folder: Folder | undefined,
    private readonly name: string,
    valuesOver: (defaults: Written) => Written,
  ) {
    this.#files = folder && ChartFiles.in(folder);
    this.#add('', { files: this.#files, values: valuesOver(this.#files?.defaults ?? NOTHING) });
  }

  /** How much speaks for the object being one of its own. Zero if it cannot be. */
  signsIn(object: KubeObject): number {
    const documents = [...this.#members.values()].flatMap((member) => this.#documentsOf(member, object));
    const isUnread = this.#files?.hasUnread !== false;
    if (documents.length === 0 && !isUnread) return 0;
    const isLabelled = ['app.kubernetes.io/instance', 'release'].some(
      (label) => stringAt(object, 'metadata', 'labels', label) === this.name,
    );
    const isNamed = stringAt(object, 'metadata', 'name').startsWith(this.name);
    const isFitting = isUnread || documents.some((document) => isLike(document, object));
    return (isFitting ? SIGNS_OF_ANY : 1) + (isLabelled ? 2 : 0) + (isNamed ? 1 : 0);
  }

  /** @param template is its path in the chart, if that is known */
  finderFor(object: KubeObject, template?: string): PlaceFinder {
    const [, prefix = '', path] = /^((?:charts\/[^/]+\/)*)(.+)$/.exec(template ?? '') ?? [];
    if (path?.startsWith('crds/')) return () => undefined;
    const members = template === undefined ? [...this.#members.values()] : [this.#memberAt(prefix)];
    let documents: readonly { document: Part; search: TemplateSearch }[] | undefined;
    return (field) => {
      if (field.length === 0) return undefined;
      documents ??= likeliest(
        members.flatMap((member) =>
          this.#documentsOf(member, object, path).map((document) => ({
            document,
            search: new TemplateSearch(member.values),
          })),
        ),
        ({ document }) => isLike(document, object),
      );
      const writers = documents.flatMap(({ document, search }) => search.writersOf(document, object, field));
      if (writers.some(({ place, isJoined }) => place || isJoined)) return placeByAll(writers);
      return members[0] && this.#placeOfRarity(members[0], object, field);
    };
  }

  #add(prefix: string, member: Member): void {
    this.#members.set(prefix, member);
    for (const [name, files] of member.files?.subcharts ?? [])
      this.#add(`${prefix}charts/${name}/`, { files, values: valuesOfSubchart(member.values, name, files.defaults) });
  }

  #memberAt(prefix: string): Member {
    return getOrCreate(this.#members, prefix, () => {
      const [, outer = '', name = ''] = /^(.*)charts\/([^/]+)\/$/.exec(prefix) ?? [];
      return { files: undefined, values: valuesOfSubchart(this.#memberAt(outer).values, name, NOTHING) };
    });
  }

  #documentsOf({ files }: Member, object: KubeObject, path?: string): Part[] {
    return [...(files?.templates ?? [])]
      .flatMap(([name, template]) => ((path ?? name) === name ? (this.#files?.outlineOf(template) ?? []) : []))
      .filter((document) => document.members.length + document.blocks.length > 0 && mayGive(document, object, 'kind'));
  }

  /**
   * Where the templates are too intricate to follow, a value can still have come only from the one place that has it.
   * Of templates that cannot be read, nothing less than a whole map of the same name is trusted.
   */
  #placeOfRarity(member: Member, object: KubeObject, field: FieldPath): Place | undefined {
    const isOfKey = field.at(-1) === ITS_KEY;
    const path = isOfKey ? field.slice(0, -1) : field;
    const [parentKey, key] = [path.at(-2), path.at(-1)].map((segment) =>
      segment === undefined ? undefined : keyOf(segment),
    );
    const rendered = valueIn(path, object);
    if (rendered === undefined || typeof key !== 'string' || field.some(isInside)) return undefined;
    const equals = getOrCreate(this.#allValues, member, () => allValuesIn(member.values)).filter((one) =>
      isOfKey ? one.key === key : agrees(one.written.value, rendered),
    );
    const renamed = !isOfKey && typeof rendered === 'string' ? renamedAmong(equals, path) : undefined;
    const only = renamed ?? (equals.length === 1 ? equals[0] : copiedAmong(equals, object, path));
    if (!only || (only.key !== key && !renamed) || !agrees(only.written.value, rendered)) return undefined;
    const text = isOfKey ? key : textOf(rendered);
    const map = valueIn(path.slice(0, -1), object);
    const isInSameMap = only.parent?.key === parentKey && agrees(only.parent?.written.value, map);
    // A template may well hold a short value, but hardly all of a map that the values have too.
    if (isInSameMap && !renamed && Object.keys(Object(map)).length > 1) return only.written.placeOf([]);
    const isMadeUp = text === '' || text.includes(this.name) || (key === 'name' && !isOfKey);
    if (isMadeUp || this.#files?.texts.some((one) => one.includes(text))) return undefined;
    return isInSameMap || isOfKey || this.#files?.hasUnread === false ? only.written.placeOf([]) : undefined;
  }
}

function valuesOfSubchart(parent: Written, name: string, defaults: Written): Written {
  const own = layered([defaults, parent.at(name)]);
  return own.with({ global: layered([own.at('global'), parent.at('global')]) });
}

/** An action that cannot be told does not count beside a line that is written whenever it runs: a key is there once. */
function placeByAll(writers: readonly Writer[]): Place | undefined {
  const certain = writers.filter(({ place }) => place);
  const rivals = writers.filter(
    ({ place, isInMap, branch }) => place || !isInMap || !certain.some((one) => branch.startsWith(one.branch)),
  );
  return onlyPlace(rivals.map(({ place }) => place));
}
