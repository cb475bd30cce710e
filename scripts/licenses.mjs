// The bundled libraries ask that their licences and notices go with every copy.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

const PACKAGE_FOLDER = /^.*node_modules\/(?:@[^/]+\/)?[^/]+/;
const LICENSE_FILE = /^(?:licen[cs]e|copying)/i;
const NOTICE_FILE = /^(?:(?:copyright)?notice|third.?party)/i;
const MIT_TERMS = new URL('mit-terms.txt', import.meta.url);

/**
 * @param {string[]} bundledFiles relative to `root`
 * @param {string} root
 * @returns {string}
 */
export function licensesOf(bundledFiles, root) {
  const folders = new Set(bundledFiles.flatMap((file) => PACKAGE_FOLDER.exec(file) ?? []));
  return [...folders]
    .map((folder) => entryFor(join(root, folder)))
    .sort()
    .join('\n');
}

/**
 * @param {string} folder
 * @returns {string}
 */
function entryFor(folder) {
  /** @type {{ name: string, version: string, license?: string, author?: string | { name: string } }} */
  const { name, version, license, author } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  const texts = textsIn(folder, LICENSE_FILE);
  if (texts.length === 0) {
    // A few packages only link to the MIT licence, which asks for its own words in each copy.
    const holder = typeof author === 'string' ? author : author?.name;
    const copyright = /^Copyright .*/m.exec(textsIn(folder, /^readme/i).join('\n'))?.[0];
    if (license !== 'MIT' || !(copyright ?? holder)) throw new Error(`${name} ${version} has no licence text to ship`);
    texts.push(copyright ?? `Copyright (c) ${holder}`, readFileSync(MIT_TERMS, 'utf8').trimEnd());
  }
  return `${[`== ${name} ${version} ==`, ...texts, ...textsIn(folder, NOTICE_FILE)].join('\n\n')}\n`;
}

/**
 * @param {string} folder
 * @param {RegExp} fileName
 * @returns {string[]}
 */
function textsIn(folder, fileName) {
  return readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isFile() && fileName.test(entry.name))
    .map((entry) => readFileSync(join(folder, entry.name), 'utf8').trimEnd());
}
