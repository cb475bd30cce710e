// The keys and types of keelguard.yaml, as a schema for the validator of custom resources.
import { type Mark, METHODS } from '../labels/instance/mark.js';
import type { Json, JsonObject } from '../object/json.js';
import { LEVELS, type Level } from '../rules/rule.js';
import { compileStructural, type Structural } from '../schema/custom/structural.js';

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
  kubernetesVersion?: string | number | null;
  crds?: string[] | null;
  ignorePaths?: string[] | null;
  sets?: string[] | null;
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
const matchParts: JsonObject = { kinds: choices, namespaces: choices, names: choices, selector: text };

export const CONFIG_SCHEMA: JsonObject = map({
  apiVersion: { enum: ['keelguard.dev/v1alpha1'] },
  kind: { enum: ['Config'] },
  kubernetesVersion: {},
  crds: section(text),
  ignorePaths: section(text),
  sets: section(text),
  vars: { type: 'object', nullable: true, additionalProperties: {} },
  policies: section(text),
  plugins: section(text),
  rules: { type: 'object', nullable: true, additionalProperties: { enum: LEVELS } },
  labels: {
    ...map({
      require: section(map({ match: map(matchParts), selector: text }, ['selector'])),
      stamp: section(
        map({ match: map(matchParts), app: text, method: { enum: [...METHODS] }, key: text, installationId: text }, [
          'app',
        ]),
      ),
    }),
    nullable: true,
  },
  exceptions: section(
    map({ rule: text, match: map({ ...matchParts, paths: choices }), reason: text, expires: text }, ['rule', 'reason']),
  ),
});

export const CONFIG_SHAPE: Structural = compileStructural(CONFIG_SCHEMA);
