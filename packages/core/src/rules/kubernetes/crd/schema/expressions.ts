// The expressions of x-kubernetes-validations must compile, and be cheap enough for the largest object.

import { describeType } from '../../../../cel/declarations/types.js';
import {
  type Checked,
  estimateCost,
  limitOf,
  type SchemaType,
  SchemaTypes,
  typeCheck,
} from '../../../../cel/static/index.js';
import { formatPath } from '../../../../object/field-path.js';
import { MAX_REQUEST_BYTES } from '../../../../object/sizes.js';
import type { apiextensions } from '../../../../release/types.js';
import type { Site } from '../../checks/index.js';
import { isResource, pathInSchema, resourceFieldAround, type SchemaNode } from './nodes.js';

const RULES = 'x-kubernetes-validations';
const MAX_EXPRESSION_COST = 10_000_000;
const MAX_SCHEMA_COST = 100_000_000;
const COST_ADVICE = 'set maxItems, maxProperties and maxLength on what it reads and on the lists and maps around it';

/** What the stored CRD lets an update get away with. */
export interface Exemptions {
  /** The sources that the stored CRD has anywhere. */
  expressions: ReadonlySet<string | undefined>;
  isSchemaUnchanged: boolean;
}

interface Priced {
  site: Site;
  cost: number;
}

export function checkExpressions(nodes: SchemaNode[], rootSite: Site, exemptions: Exemptions): void {
  const priced = nodes.filter(hasRules).flatMap((node) => compileRules(node, exemptions));
  const excessive = exemptions.isSchemaUnchanged ? [] : priced.filter(({ cost }) => cost > MAX_EXPRESSION_COST);
  for (const { site, cost } of excessive)
    site.forbidden(
      `the estimated cost of this expression is ${describeCost(cost, MAX_EXPRESSION_COST)}; ${COST_ADVICE}`,
    );

  const total = priced.reduce((sum, { cost }) => sum + cost, 0);
  if (total <= MAX_SCHEMA_COST || excessive.length > 0) return;
  const dearest = priced.reduce((most, next) => (next.cost > most.cost ? next : most));
  rootSite.forbidden(
    `the estimated cost of all rules together is ${describeCost(total, MAX_SCHEMA_COST)}; start with the dearest, ${formatPath(pathInSchema(dearest.site))}: ${COST_ADVICE}`,
  );
}

function hasRules({ schema }: SchemaNode): boolean {
  return Boolean(schema[RULES]?.length);
}

function describeCost(cost: number, limit: number): string {
  const amount = cost > Number.MAX_SAFE_INTEGER ? 'unbounded' : cost.toLocaleString('en-US');
  return `${amount}, but at most ${limit.toLocaleString('en-US')} is allowed`;
}

function compileRules(node: SchemaNode, { expressions }: Exemptions): Priced[] {
  const { release } = node.site;
  const types = new SchemaTypes(release);
  const self = declaredByResource(node, types) ?? types.of(node.schema, 'self', isResource(node));
  if (!self) {
    node.site
      .at(RULES)
      .invalid('a rule needs a value of a stated type; give this schema, and its items or values, a type');
    return [];
  }
  const priced: Priced[] = [];
  for (const [index, validation] of (node.schema[RULES] ?? []).entries()) {
    const site = node.site.at(RULES, index);
    const declarations = types.declarationsFor(self.type, validation.optionalOldSelf);

    const compile = (field: 'rule' | 'messageExpression', kind: string, times: number): Checked | undefined => {
      const source = validation[field];
      if (source === undefined) return undefined;
      const checked = typeCheck(source, { ...declarations, release, isStored: expressions.has(source) });
      const here = site.at(field);
      if ('problem' in checked) here.invalid(`the expression does not compile: ${checked.problem}`);
      else if (checked.type.kind !== kind)
        here.invalid(`the expression gives ${describeType(checked.type)}, but must give a ${kind}`);
      else {
        priced.push({ site: here, cost: times * estimateCost(checked, self, release) });
        return checked;
      }
      return undefined;
    };
    const rule = compile('rule', 'bool', occurrencesOf(node, self));
    if (!rule) continue;
    compile('messageExpression', 'string', 1);
    checkOldSelf(validation, rule, node, site);
  }
  return priced;
}

/** Below other rules, metadata has the type that the server has already given it as a field of its resource. */
function declaredByResource(node: SchemaNode, types: SchemaTypes): SchemaType | undefined {
  const field = resourceFieldAround(node);
  const resource = field?.name === 'metadata' ? field.parent : undefined;
  if (!resource || !isUnderRules(resource)) return undefined;
  const metadata = types.of(resource.schema, 'self', true)?.fields?.().get('metadata');
  if (node === field) return metadata;
  return node.parent === field ? metadata?.fields?.().get(node.name ?? '') : undefined;
}

function isUnderRules(node: SchemaNode | undefined): boolean {
  return node !== undefined && (hasRules(node) || isUnderRules(node.parent));
}

function checkOldSelf(validation: apiextensions.ValidationRule, rule: Checked, node: SchemaNode, site: Site): void {
  if (!rule.names.has('oldSelf')) {
    if (validation.optionalOldSelf !== undefined)
      site.at('optionalOldSelf').invalid('the rule does not use oldSelf, so optionalOldSelf cannot be set; remove it');
    return;
  }
  for (let inner = node; inner.parent; inner = inner.parent) {
    if (inner.via !== 'items' || inner.parent.schema['x-kubernetes-list-type'] === 'map') continue;
    const list = formatPath(pathInSchema(inner.parent.site));
    site
      .at('rule')
      .invalid(
        `oldSelf is not known within the list ${list}; move the rule to the list, or give that x-kubernetes-list-type: map`,
      );
    return;
  }
}

/** How many values one object can have in this place. */
function occurrencesOf(node: SchemaNode, { minBytes }: SchemaType): number {
  let count = 1;
  for (let outer = node.parent; outer; outer = outer.parent) {
    const { type, additionalProperties, maxItems, maxProperties } = outer.schema;
    const isMap = type === 'object' && additionalProperties !== undefined;
    const limit = type === 'array' ? limitOf(maxItems) : isMap ? limitOf(maxProperties) : 1;
    if (limit === undefined) return Math.floor(MAX_REQUEST_BYTES / (minBytes + 1));
    count = Math.min(count * limit, 2 ** 64);
  }
  return count;
}
