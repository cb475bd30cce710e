// Reads the schema at an address, with all that it refers to.
import { dirname } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Pointer } from 'rfc6902';
import { withoutCredentials } from '../../delivery/addresses.js';
import { orNothing } from '../../object/attempt.js';
import { CRD_KIND } from '../../object/identity.js';
import { type Json, type JsonObject, stringAt } from '../../object/json.js';
import { show } from '../../object/show.js';
import { lookAt } from '../disk.js';
import { isInside } from '../paths.js';
import { repositoryOf } from '../repository.js';
import { malformedIn } from './malformed.js';
import { type Located, partsOf, type Resolver, toOpenApiSchema } from './open-api-schema.js';
import { addressOf, isLocal, type SchemaFile, type SchemaFiles } from './schema-files.js';

/** What kept a schema, or a part of one, from being read. */
export interface Gaps {
  unfetched: Set<string>;
  /** Of downloads. Each names the URL and the cause. */
  failures: Set<string>;
  /** The same for files on disk. */
  notices: Set<string>;
}

export interface ReadSchema {
  /** In the form of a CRD's. */
  schema: JsonObject;
  /** The schemas of its top level, as they are written. */
  written: JsonObject[];
}

const DESCRIBING_KEYWORDS = ['type', 'properties', '$ref', 'allOf', 'anyOf', 'oneOf'];
/** A server could answer each file with a reference to another. */
const MAX_FILES = 500;

export class SchemaReader {
  readonly gaps: Gaps = { unfetched: new Set(), failures: new Set(), notices: new Set() };

  constructor(private readonly files: SchemaFiles) {}

  /**
   * Undefined if it is not at hand. For a file on disk that is no schema, it gives the reason.
   * @param folder no file outside it, or outside its repository, is referred to
   */
  read(address: string, folder?: string): ReadSchema | string | undefined {
    const file = this.#open(address);
    if (file.state !== 'read' && file.state !== 'failed') return undefined;
    // A converter writes this for a version that has no schema.
    if (file.state === 'read' && Object.keys(file.content).length === 0) return undefined;
    const fault = file.state === 'read' ? whyNoSchema(file.name, file.content) : file.reason;
    if (file.state === 'read' && !fault) {
      const [root, resolve] = [{ schema: file.content, address }, this.#resolver(folder)];
      return { schema: toOpenApiSchema(root, resolve), written: partsOf(root, resolve) };
    }
    if (isLocal(address)) return fault;
    if (fault) this.gaps.failures.add(fault);
    return undefined;
  }

  #open(address: string): SchemaFile {
    const file = this.files.read(address);
    if (file.state === 'unfetched') this.gaps.unfetched.add(address);
    if (file.state === 'read' && file.failure) this.gaps.failures.add(file.failure);
    return file;
  }

  #resolver(folder: string | undefined): Resolver {
    const opened = new Set<string>();
    const top = folder && (repositoryOf(folder) ?? folder);
    return (reference, from): Located | undefined => {
      const holder = this.files.read(from);
      if (holder.state !== 'read') return undefined;
      const lacking = (cause: string): undefined => {
        const message = `${holder.name} refers to ${show(withoutCredentials(reference))}, and that part is not checked: ${cause}`;
        this.gaps[isLocal(from) ? 'notices' : 'failures'].add(message);
      };
      const [path = '', fragment = ''] = reference.split('#');
      const isOwn = path === '' || path === stringAt(holder.content, '$id').replace(/#$/, '');
      const address = isOwn ? from : addressOf(path, from);
      if (address === undefined) return lacking('it is no URL that can be read');
      if (!isOwn && isLocal(address) && !(isLocal(from) && top && liesIn(address, top)))
        return lacking(isLocal(from) ? 'there is no such file beside it' : 'a download cannot name a local file');
      if (opened.add(address).size > MAX_FILES)
        return lacking(`the schema has more than the limit of ${MAX_FILES} files`);
      const file = this.#open(address);
      if (file.state === 'unfetched') return undefined;
      if (file.state !== 'read') return lacking(file.state === 'failed' ? file.reason : 'there is no such file');
      const schema = orNothing((): Json => Pointer.fromJSON(decodeURIComponent(fragment)).get(file.content));
      return schema === undefined ? lacking('the file has no such part') : { schema, address };
    };
  }
}

/** Also where links lead. */
function liesIn(address: string, folder: string): boolean {
  const found = lookAt(fileURLToPath(address));
  return found !== undefined && isInside(dirname(found.real), folder);
}

function whyNoSchema(name: string, content: JsonObject): string | undefined {
  if (content.kind === CRD_KIND) return `${name} is no JSON schema, but a CRD; supply it with --crds`;
  if (!DESCRIBING_KEYWORDS.some((keyword) => keyword in content))
    return `${name} is no JSON schema: it has no "type", "properties" or "$ref"`;
  const isOfObject = [content.type ?? 'object'].flat().includes('object');
  if (!isOfObject) return `${name} is no JSON schema of an object: its type is ${show(content.type ?? null)}`;
  const malformed = malformedIn(content);
  return malformed && `${name} is no valid JSON schema: ${malformed}`;
}
