// Reads JSON schemas back from the validators that Ajv compiled of them, which is the only form that the packages ship.
// Each function there checks one schema, and names the keyword and the parameters of every fault that it can report.
import { readFileSync, realpathSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';

/**
 * `title` is the name of its Go type, if it has a file of its own.
 * @typedef {{ title?: string, type?: string, enum?: unknown[], required?: string[], properties?: Record<string, Schema>,
 *   items?: Schema, additionalProperties?: Schema, allOf?: Schema[], anyOf?: Schema[], oneOf?: Schema[], not?: Schema,
 *   [keyword: string]: unknown }} Schema
 */

const STRING = String.raw`"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'`;
const FAULT = new RegExp(String.raw`schemaPath:"#/([^"]*)",keyword:"\w+",params:\{((?:${STRING}|[^}])*)\}`, 'g');
const CALL = new RegExp(
  String.raw`(validate\d+)\(data(?:\.([\w$]+)|\[(${STRING})\]|\[(i|key)\d+\])?,\{instancePath[,:]`,
  'g',
);
const ENUM = new RegExp(String.raw`(schema\d+_enum)=(\[(?:${STRING}|[^\]])*\])`, 'g');
const COMBINATIONS = ['anyOf', 'oneOf', 'not'];

/** @type {Map<string, Schema>} */
const byFile = new Map();

/**
 * Files share their schemas, and a recursive type is a circle.
 * @param {string} file
 * @returns {Schema}
 */
export function schemaIn(file) {
  const known = byFile.get(file);
  if (known) return known;
  /** @type {Schema} */
  const schema = { title: basename(file, '.js') };
  byFile.set(file, schema);

  const code = readFileSync(file, 'utf8');
  const imports = new Map(Array.from(code.matchAll(/import\{validate as (\w+)\}from"([^"]+)"/g), pairOf));
  const bodies = new Map(
    Array.from(code.matchAll(/function (validate\d+)\(.*?\}=\{\}\)(.*?)(?=function validate\d|$)/gs), pairOf),
  );
  const enums = new Map(Array.from(code.matchAll(ENUM), pairOf));
  /** @type {(name: string) => Schema} */
  const schemaOf = (name) => {
    const [imported, body] = [imports.get(name), bodies.get(name)];
    if (imported) return schemaIn(resolve(imported, file));
    if (body === undefined) throw new Error(`${file} has no function ${name}`);
    return read(body, schemaOf, enums);
  };
  return Object.assign(schema, schemaOf(/export const validate=(\w+)/.exec(code)?.[1] ?? 'to export'));
}

/**
 * @param {string} body
 * @param {(name: string) => Schema} schemaOf
 * @param {Map<string, string>} enums
 * @returns {Schema}
 */
function read(body, schemaOf, enums) {
  /** @type {Schema} */
  const schema = {};
  const combinations = [];
  for (const [, keyword = '', parameters = ''] of body.matchAll(FAULT)) {
    const value = parameters.replace(/^comparison:"[^"]*",/, '').replace(/^\w+:/, '');
    if (COMBINATIONS.includes(keyword)) combinations.push(keyword);
    else if (keyword === 'required') schema.required = [...(schema.required ?? []), String(literal(value))];
    else if (keyword === 'enum') schema.enum = JSON.parse(enums.get(value) ?? '');
    else if (/^(?:type|format|pattern|(?:min|max)(?:imum|Length|Items|Properties))$/.test(keyword))
      schema[keyword] = literal(value);
    else throw new Error(`a validator has the keyword ${keyword}, which is not understood`);
  }
  const whole = [];
  for (const [, name = '', field, quoted, member] of body.matchAll(CALL)) {
    const key = field ?? (quoted && String(literal(quoted)));
    if (key) schema.properties = { ...schema.properties, [key]: schemaOf(name) };
    else if (member) schema[member === 'i' ? 'items' : 'additionalProperties'] = schemaOf(name);
    else whole.push(schemaOf(name));
  }
  const [combination = 'allOf', another] = combinations;
  if (another) throw new Error(`a validator has both ${combination} and ${another}, whose parts cannot be told apart`);
  if (whole.length > 0) schema[combination] = combination === 'not' ? whole[0] : whole;
  return schema;
}

/**
 * @param {string} code a string or a number
 * @returns {string | number}
 */
function literal(code) {
  if (code.startsWith("'"))
    return JSON.parse(`"${code.slice(1, -1).replace(/\\.|"/g, (one) => ({ '"': '\\"', "\\'": "'" })[one] ?? one)}"`);
  return code.startsWith('"') ? JSON.parse(code) : Number(code);
}

/**
 * pnpm puts the dependencies of a package beside it.
 * @param {string} specifier
 * @param {string} importer
 * @returns {string}
 */
function resolve(specifier, importer) {
  if (specifier.startsWith('.')) return join(dirname(importer), specifier);
  return realpathSync(join(importer.replace(/(.*node_modules).*/, '$1'), `${specifier}.js`));
}

/**
 * @param {RegExpMatchArray} match
 * @returns {[string, string]}
 */
function pairOf([, key = '', value = '']) {
  return [key, value];
}
