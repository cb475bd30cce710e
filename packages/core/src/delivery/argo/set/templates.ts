// Fills parameters into every string of a value, and tells of those that no generator gives.

import type { InputFinding } from '../../../manifest/read.js';
import { isOfKey, Written } from '../../../manifest/written.js';
import { allOf } from '../../../object/attempt.js';
import { formatPath } from '../../../object/field-path.js';
import { canonicalJson, isObject, objectAt } from '../../../object/json.js';
import { show } from '../../../object/show.js';
import { didYouMean } from '../../../object/suggest.js';
import { badVariable } from '../../../rules/gitops.js';
import type { Builder } from '../../builds.js';
import type { Field } from '../spec/field.js';
import { placeInBlock } from './block-lines.js';
import { fillFastTemplate, unfilledIn } from './fast-template.js';
import type { MissingKey } from './go-dialect.js';
import { goSyntax } from './go-template.js';
import { Halt } from './halt.js';
import { flattened, type Row } from './parameters.js';
import type { Syntax } from './syntax.js';

/** The fields of a template where neither braces nor `<no value>` can be what is meant. */
const NAMING_FIELD =
  /template\.(?:metadata\.(?:name|labels\..*)|spec\.(?:project|destination\.\w+|sources?(?:\[\d+\])?\.(?:repoURL|path|chart|targetRevision|helm\.releaseName)))$/;
const NEEDS_SECRET =
  'it needs the labels or annotations of a cluster whose Secret is not at hand; supply that with --existing';

export class Templates {
  readonly isGo: boolean;
  readonly #syntax: Syntax;
  readonly #strictSyntax: Syntax;

  /** @param findings gains what does not stop an Application */
  constructor(
    spec: Field,
    builder: Builder,
    private readonly findings: InputFinding[],
  ) {
    this.isGo = spec.at('goTemplate').isOn;
    this.#syntax = this.isGo ? goSyntax(builder, missingKeyOf(spec.at('goTemplateOptions'))) : fillFastTemplate;
    this.#strictSyntax = this.isGo ? goSyntax(builder, 'error') : fillFastTemplate;
  }

  /**
   * Argo CD drops the nulls of a map as it goes.
   * @param isLater picks the maps of a generator that get more parameters afterwards, so that they may lack some now
   */
  async fill(field: Field, row: Row, isLater?: (key: string, parent: Field) => boolean): Promise<Written> {
    const { written, value } = field;
    if (typeof value === 'string') return this.fillText(field, row, isLater !== undefined);
    if (Array.isArray(value))
      return Written.list(await allOf(field.items().map((item) => this.fill(item, row, isLater))), written);
    if (!isObject(value)) return written;
    const members = Object.keys(value).map(async (key): Promise<[string, Written]> => {
      const member = field.at(key);
      if (isLater?.(key, field)) return [key, await this.#fillWhatIsKnown(member, row)];
      const name = key.includes('{{') ? (await this.fillText(member, row, true, key)).value : key;
      return [String(name), await this.fill(member, row, isLater)];
    });
    return new Written({}, written.placeOf).with(Object.fromEntries(await allOf(members)));
  }

  /** @param mayKeepTags tells that a tag which stays may yet be filled in */
  async fillText(field: Field, row: Row, mayKeepTags = false, template = field.text): Promise<Written> {
    if (!template.includes('{{')) return field.written;
    const { text, whole, missing, failure } = await this.#syntax(template, row.parameters);
    if (failure) {
      const message = `the template fails: ${failure.message}`;
      throw new Halt(
        failure.isCertain && !row.isBareCluster ? field.refusal(badVariable, message) : field.unfollowed(message),
      );
    }
    if (missing !== undefined) this.#noteMissing(missing, field, row, text === undefined);
    if (!this.isGo && !mayKeepTags)
      for (const name of unfilledIn(template, row.parameters))
        if (isNaming(field) || seemsParameter(name, template, row)) this.#noteMissing(name, field, row, false);
    const { written } = field;
    const parameterNamed = (name: string): Written =>
      this.isGo ? row.parameters.at(...name.split('.').slice(1)) : row.parameters.at(name);
    return new Written(text, (path) => {
      if (whole && !isOfKey(path)) return whole.placeOf(path) ?? written.placeOf([]);
      return placeInBlock(path, { template: written, text: text ?? '', parameterNamed }) ?? written.placeOf([]);
    });
  }

  async #fillWhatIsKnown(map: Field, row: Row): Promise<Written> {
    const members = map.entries().map(async ([key, { written, text: template }]): Promise<[string, Written]> => {
      const { text } = await this.#strictSyntax(template, row.parameters);
      return [key, text === undefined ? written : written.as(text)];
    });
    return map.written.with(Object.fromEntries(await allOf(members)));
  }

  #noteMissing(name: string, field: Field, row: Row, isFatal: boolean): void {
    if (row.isBareCluster && (name === '' || /^\$?\.?metadata\b/.test(name)))
      throw new Halt(field.unfollowed(NEEDS_SECRET));
    const effect = isFatal ? '' : this.isGo ? ', so Argo CD writes "<no value>"' : ', so Argo CD leaves the braces in';
    const subject = name ? `the parameter ${show(name)}` : 'a parameter that this needs';
    const message = `the generators do not give ${subject}${effect}${name && this.#hintFor(name, row)}`;
    if (isFatal || isNaming(field))
      throw new Halt({ ...field.refusal(badVariable, message), isUncertain: row.doubt !== undefined });
    this.findings.push({ ...field.fault(badVariable, message), severity: 'warning' });
  }

  #hintFor(name: string, { parameters }: Row): string {
    if (this.isGo)
      return didYouMean(
        name,
        flattened(parameters, '.').map(([key]) => key),
      );
    if (name.startsWith('.')) return '; this syntax needs goTemplate: true';
    if (parameters.at(name).value !== undefined) return '; it is there, but only a string is filled in';
    return didYouMean(name, Object.keys(objectAt(parameters.value)));
  }
}

/** For a tag that came in through a generator's `values`, or that is in a matrix's second generator. @throws Halt */
export function checkForClusterTags({ value }: Written, row: Row, field: Field): void {
  if (row.isBareCluster && /\{\{\s*metadata\./.test(canonicalJson(value)))
    throw new Halt(field.unfollowed(NEEDS_SECRET));
}

function missingKeyOf(options: Field): MissingKey {
  const mode = options
    .items()
    .findLast(({ text }) => text.startsWith('missingkey='))
    ?.text.split('=')[1];
  return mode === 'error' || mode === 'zero' ? mode : 'default';
}

function isNaming({ path }: Field): boolean {
  return NAMING_FIELD.test(formatPath(path));
}

/** Elsewhere, braces may be meant for Helm, Prometheus or a notification. */
function seemsParameter(name: string, template: string, { parameters }: Row): boolean {
  const keys = Object.keys(objectAt(parameters.value));
  if (name.startsWith('.')) return keys.includes(name.slice(1));
  if (!/^\w[\w./[\]-]*$/.test(name) || ['end', 'else'].includes(name)) return false;
  return /^\{\{[^{}]*\}\}$/.test(template) || /^(?:values|path|metadata)\./.test(name) || didYouMean(name, keys) !== '';
}
