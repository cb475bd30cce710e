// The keys and types of keelguard.yaml, as a schema for the validator of custom resources.
import { DEFAULT_KEY, DEFAULT_METHOD, type Mark, METHODS } from '../labels/instance/mark.js';
import type { Json, JsonObject } from '../object/json.js';
import { LEVELS, type Level, POD_SECURITY_LEVELS, type PodSecurityLevel } from '../object/rule.js';
import { DEFAULT_KUBERNETES_VERSION } from '../release/version.js';
import { Structural } from '../schema/custom/structural.js';

export interface WrittenMatch {
  kinds?: string[];
  namespaces?: string[];
  names?: string[];
  selector?: string;
  paths?: string[];
}

export interface WrittenConfig {
  apiVersion?: 'keelguard.dev/v1alpha1';
  kind?: 'Config';
  kubernetesVersion?: string | number | (string | number)[] | null;
  featureGates?: Record<string, boolean> | null;
  podSecurity?: PodSecurityLevel;
  crds?: string[] | null;
  schemas?: string[] | null;
  ignorePaths?: string[] | null;
  sets?: string[] | null;
  mirrors?: Record<string, string> | null;
  vars?: Record<string, Json> | null;
  policies?: string[] | null;
  plugins?: string[] | null;
  rules?: Record<string, Level> | null;
  labels?: {
    require?: { match?: WrittenMatch; selector: string }[] | null;
    stamp?: ({ match?: WrittenMatch } & Omit<Mark, 'namespace'>)[] | null;
  } | null;
  exceptions?: { rule: string; match?: WrittenMatch; reason: string; expires?: string }[] | null;
}

const text: JsonObject = { type: 'string', minLength: 1, maxLength: 10_000 };
const map = (properties: JsonObject, required: string[] = []): JsonObject => ({ type: 'object', properties, required });
/** Null is a section whose entries are all commented out. */
const section = (items: JsonObject): JsonObject => ({ type: 'array', items, nullable: true });
// An empty list could mean everything or nothing, so it is refused.
const choices: JsonObject = { type: 'array', items: text, minItems: 1 };
const about = (description: string, schema: JsonObject): JsonObject => ({ description, ...schema });
const matchParts: JsonObject = {
  kinds: about('Such as Deployment (in any group), Deployment.apps, Service.core or *.apps.', choices),
  namespaces: about('Names of namespaces, which may hold *. They never match a cluster-scoped object.', choices),
  names: about('Names of objects, which may hold *.', choices),
  selector: about('A selector for the labels of the object, as for kubectl -l.', text),
};
const match = (parts: JsonObject = {}): JsonObject =>
  about(
    'The objects that this is for: every part that is given must hold. Default: all.',
    map({ ...matchParts, ...parts }),
  );

const requirement: JsonObject = map(
  { match: match(), selector: about('What the labels must meet, such as "team,tier in (web,db)".', text) },
  ['selector'],
);
const stamp: JsonObject = map(
  {
    match: match(),
    app: about('The name of the application.', text),
    method: about(`Where the mark is written. Default: ${DEFAULT_METHOD}.`, { enum: [...METHODS] }),
    key: about(`The key of the label. Default: ${DEFAULT_KEY}.`, text),
    installationId: about('Tells apart several Argo CD installations in one cluster.', text),
  },
  ['app'],
);
const exception: JsonObject = map(
  {
    rule: about('The id of a rule, or a family such as references/*.', text),
    match: match({ paths: about('Globs for the file of the object.', choices) }),
    reason: about('Why the findings are accepted.', text),
    expires: about('The last day on which it holds, in UTC, such as "2027-03-31".', text),
  },
  ['rule', 'reason'],
);

/** `npm run generate:config-schema` carries a change over to keelguard.schema.json. */
export const CONFIG_SCHEMA: JsonObject = map({
  apiVersion: about('The version of this format.', { enum: ['keelguard.dev/v1alpha1'] }),
  kind: about("Marks the file as Keelguard's config.", { enum: ['Config'] }),
  kubernetesVersion: about(
    `The version of Kubernetes to check against, such as "${DEFAULT_KUBERNETES_VERSION}", or a list of them.`,
    {},
  ),
  featureGates: about(
    'The feature gates in which the cluster differs from the defaults, such as HPAScaleToZero: true.',
    {
      type: 'object',
      nullable: true,
      additionalProperties: { type: 'boolean' },
    },
  ),
  podSecurity: about('The level of Pod Security that the cluster enforces in a Namespace with no label.', {
    enum: POD_SECURITY_LEVELS,
  }),
  crds: about('Files and folders of CRDs to validate against. They add to --crds.', section(text)),
  schemas: about(
    'Folders and URLs of JSON schemas, asked after --schema-location. Default: the public CRDs catalogue, which only --allow-remote downloads.',
    section(text),
  ),
  ignorePaths: about('Globs for files and folders that are not checked.', section(text)),
  sets: about(
    'Globs. Each match is a cluster of its own, whose objects are compared only with each other.',
    section(text),
  ),
  mirrors: about("By the start of a source's URL, the folder or the other URL that stands for it. The longest wins.", {
    type: 'object',
    nullable: true,
    additionalProperties: text,
  }),
  vars: about('Values for the placeholders in manifests, by name. --var wins over them.', {
    type: 'object',
    nullable: true,
    additionalProperties: {},
  }),
  policies: about('Files and folders of ValidatingAdmissionPolicies, their bindings and parameters.', section(text)),
  plugins: about(
    'Modules whose default export is an array of rules. They are code, and run with your rights.',
    section(text),
  ),
  rules: about('The level of each rule, by id or by a family such as references/*. The most specific key wins.', {
    type: 'object',
    nullable: true,
    additionalProperties: { enum: LEVELS },
  }),
  labels: about('Labels to require, and marks to set.', {
    ...map({
      require: about('Labels that objects must have. A failure is the rule labels/required.', section(requirement)),
      stamp: about('Instance marks to set on objects before they are checked.', section(stamp)),
    }),
    nullable: true,
  }),
  exceptions: about('Findings to remove, each with a reason.', section(exception)),
});

export const CONFIG_SHAPE: Structural = new Structural(CONFIG_SCHEMA);
