// Reads each report for CI as its consumer does, and refuses one that the consumer would.
import { readFileSync } from 'node:fs';
import { Ajv2020 } from 'ajv/dist/2020.js';
import addFormats from 'ajv-formats';
import { SaxesParser } from 'saxes';
import { expect } from 'vitest';

// The package does not export the schema that it ships.
const SARIF_SCHEMA = new URL(
  '../node_modules/@microsoft/sarif-multitool-ts/assets/sarif-2.1.0.schema.json',
  import.meta.url,
);
const validateSarif = addFormats(new Ajv2020({ strict: false, unicodeRegExp: false })).compile(
  JSON.parse(readFileSync(SARIF_SCHEMA, 'utf8')),
);

export function readSarif(text) {
  const log = JSON.parse(text);
  validateSarif(log);
  expect(validateSarif.errors).toBeNull();
  return log.runs[0];
}

export function readJunit(text) {
  const open = [{ children: [] }];
  const parser = new SaxesParser();
  parser.on('opentag', ({ name, attributes }) => {
    const node = { tag: name, ...attributes, text: '', children: [] };
    open.at(-1).children.push(node);
    open.push(node);
  });
  parser.on('text', (content) => {
    open.at(-1).text += content;
  });
  parser.on('closetag', () => open.pop());
  parser.write(text).close();
  const [report] = open[0].children;
  return { ...report, cases: report.children.flatMap((suite) => suite.children) };
}

/** Every line that GitHub's runner would obey, in the current syntax or the old one. */
export function readCommands(text) {
  const decode = (value) => value.replace(/%(25|0A|0D|3A|2C)/g, decodeURIComponent);
  return text.split(/[\r\n]/).flatMap((line) => {
    const [, command, properties, data] = /^\s*::([\w-]+)(?: (.*?))?::(.*)/s.exec(line) ?? [];
    if (!command) return line.includes('##[') ? [{ command: line }] : [];
    const pairs = (properties?.split(',') ?? []).map((pair) => pair.split(/=(.*)/s, 2).map(decode));
    return [{ command, ...Object.fromEntries(pairs), message: decode(data) }];
  });
}
