// The kinds that the running server has, with their schemas.
import type { KubeObject } from '../../packages/core/src/object/identity.js';
import { canonicalJson, listAt, objectAt, stringAt, valueAt } from '../../packages/core/src/object/json.js';
import type { Api } from '../../packages/testkit/src/index.js';
import { type Definitions, type Schema, Shape } from './shape.js';

export interface Kind {
  apiVersion: string;
  kind: string;
  plural: string;
  namespaced: boolean;
  canBeApplied: boolean;
  shape: Shape;
  /** As text, for a custom resource. */
  crd?: string;
}

interface Resource {
  name: string;
  kind: string;
  namespaced: boolean;
  verbs: string[];
}

interface Group {
  resources: Resource[];
  definitions: Definitions;
}

const OBJECT_META = { $ref: 'io.k8s.apimachinery.pkg.apis.meta.v1.ObjectMeta' };

export function groupPath(apiVersion: string): string {
  return apiVersion.includes('/') ? `/apis/${apiVersion}` : `/api/${apiVersion}`;
}

export class Catalog {
  readonly #groups = new Map<string, Group>();
  readonly #kinds = new Map<string, Kind | undefined>();

  constructor(private readonly api: Api) {}

  /** Undefined if this server cannot create it. */
  async find({ apiVersion, kind }: KubeObject): Promise<Kind | undefined> {
    const key = `${apiVersion} ${kind}`;
    if (!this.#kinds.has(key)) this.#kinds.set(key, await this.#discover(apiVersion, kind));
    return this.#kinds.get(key);
  }

  /** One kind for each version that the CRD serves. */
  async addCustom(crd: KubeObject): Promise<Kind[]> {
    const { definitions } = await this.#group('v1');
    const kind = stringAt(crd, 'spec', 'names', 'kind');
    const served = listAt(crd, 'spec', 'versions').filter((version) => valueAt(version, 'served'));
    return served.map((version) => {
      const apiVersion = `${stringAt(crd, 'spec', 'group')}/${stringAt(version, 'name')}`;
      const schema: Schema = JSON.parse(canonicalJson(objectAt(version, 'schema', 'openAPIV3Schema')));
      const properties = { ...schema.properties, apiVersion: {}, kind: {}, metadata: OBJECT_META };
      const custom = {
        apiVersion,
        kind,
        plural: stringAt(crd, 'spec', 'names', 'plural'),
        namespaced: stringAt(crd, 'spec', 'scope') === 'Namespaced',
        canBeApplied: true,
        shape: Shape.root(`${apiVersion}.${kind}`, { ...schema, properties }, definitions),
        crd: canonicalJson(crd),
      };
      this.#kinds.set(`${apiVersion} ${kind}`, custom);
      return custom;
    });
  }

  async #discover(apiVersion: string, kind: string): Promise<Kind | undefined> {
    const { resources, definitions } = await this.#group(apiVersion);
    const resource = resources.find((one) => one.kind === kind && !one.name.includes('/'));
    const name = Object.keys(definitions).find((candidate) =>
      definitions[candidate]?.['x-kubernetes-group-version-kind']?.some(
        (one) => one.kind === kind && [one.group, one.version].filter(Boolean).join('/') === apiVersion,
      ),
    );
    if (!resource?.verbs.includes('create') || !name) return undefined;
    return {
      apiVersion,
      kind,
      plural: resource.name,
      namespaced: resource.namespaced,
      canBeApplied: resource.verbs.includes('patch'),
      shape: Shape.root(kind, { $ref: name }, definitions),
    };
  }

  async #group(apiVersion: string): Promise<Group> {
    const known = this.#groups.get(apiVersion);
    if (known) return known;
    const group: Group = { resources: [], definitions: {} };
    const path = groupPath(apiVersion);
    // The groups of CRDs have a dot, and reach the catalog through addCustom alone.
    const mayBeBuiltIn = /^([a-z]+\/|[a-z.]+\.k8s\.io\/)?v\w+$/.test(apiVersion);
    const discovery = mayBeBuiltIn ? await this.api.request('GET', path) : undefined;
    if (discovery?.status === 200) {
      group.resources = JSON.parse(discovery.body).resources;
      const document = await this.api.get<{ components: { schemas: Definitions } }>(`/openapi/v3${path}`);
      group.definitions = document.components.schemas;
    }
    this.#groups.set(apiVersion, group);
    return group;
  }
}
