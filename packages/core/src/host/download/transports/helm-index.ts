// The index of a Helm repository. It may list every version of hundreds of charts, of which a run needs a few.
import { Source } from '../../../manifest/source.js';
import {
  isObject,
  type Json,
  type JsonObject,
  listAt,
  objectAt,
  parseEmbeddedJson,
  stringAt,
} from '../../../object/json.js';
import { getOrCreate } from '../../../object/maps.js';
import { mapsIn } from '../../disk.js';
import { DownloadFailure } from './transport.js';

// With the flag "m", a line would also start after U+2028, which a description may hold.
const ENTRIES = /(?:^|\n)entries: *\r?\n(?=( +)["'\w])/;
const NEXT_KEY = /\n[^\s#]/;
const CHART_NAME = /^ +(["']?)(\w[\w.-]*)\1:(?=\s)/;

export interface IndexEntry {
  version: string;
  url: string;
  digest: string;
}

export class HelmIndex {
  readonly #sections: Map<string, string> | undefined;
  readonly #charts = new Map<string, IndexEntry[]>();
  #whole: JsonObject | undefined;

  constructor(private readonly text: string) {
    this.#sections = sectionsOf(text);
  }

  /** @throws DownloadFailure */
  names(): string[] {
    return this.#sections ? [...this.#sections.keys()] : Object.keys(this.#entries());
  }

  /**
   * The last to be published comes first, since Flux takes that one of versions that differ only after a "+".
   * @throws DownloadFailure
   */
  versionsOf(name: string): IndexEntry[] {
    const timeOf = (entry: Json): number => Date.parse(stringAt(entry, 'created')) || 0;
    return getOrCreate(this.#charts, name, () =>
      this.#read(name)
        .toSorted((a, b) => timeOf(b) - timeOf(a))
        .flatMap(entryOf),
    );
  }

  #read(name: string): Json[] {
    const section = this.#sections?.get(name);
    if (this.#sections && section === undefined) return [];
    // A section cannot be read alone if it has an alias for a part of another.
    const alone = section === undefined ? undefined : Object.values(parse(`${section}\n`).maps[0] ?? {})[0];
    return listAt(alone ?? this.#entries()[name]);
  }

  #entries(): JsonObject {
    if (this.#whole) return this.#whole;
    const json = parseEmbeddedJson(this.text);
    const { maps, fault } = isObject(json) ? { maps: [json], fault: undefined } : parse(this.text);
    const [index] = maps;
    if (!index || !('entries' in index || 'apiVersion' in index)) {
      const isBroken = fault && /^"?entries"?:/m.test(this.text);
      throw new DownloadFailure(isBroken ? `cannot read its ${fault}` : 'its index.yaml is no index of charts');
    }
    this.#whole = objectAt(index, 'entries');
    return this.#whole;
  }
}

/** The text for each chart. Undefined for an index of another layout. */
function sectionsOf(text: string): Map<string, string> | undefined {
  const start = ENTRIES.exec(text);
  if (!start) return undefined;
  const [entries = ''] = text.slice(start.index + start[0].length).split(NEXT_KEY, 1);
  const chartKey = new RegExp(`\\n(?=${start[1]}[^\\s#-])`);
  const sections = new Map(entries.split(chartKey).map((one) => [CHART_NAME.exec(one)?.[2] ?? '', one]));
  return sections.has('') ? undefined : sections;
}

function parse(text: string): ReturnType<typeof mapsIn> {
  return mapsIn(new Source('index.yaml', text));
}

function entryOf(entry: Json): IndexEntry[] {
  if (!isObject(entry) || !entry.version) return [];
  const [url] = listAt(entry, 'urls');
  return [{ version: `${entry.version}`, url: stringAt(url), digest: stringAt(entry, 'digest') }];
}
