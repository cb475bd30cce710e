// Writes the XML of a test report, in which users' text stays text.
import { toEscape } from '../object/show.js';
import { printable } from './terminal.js';

export const XML_DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>';

const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' };
/** GitLab and Jenkins publish the file that `[[ATTACHMENT|path]]` names in a test's output. */
const DIRECTIVE = /\[(?=\[\w+\|)/g;

type Attributes = Record<string, string | number | undefined>;

/** The children are XML already. */
export function element(name: string, attributes: Attributes, children: readonly string[]): string {
  const start = startOf(name, attributes);
  return children.length > 0 ? `${start}>\n${children.join('\n')}\n</${name}>` : `${start}/>`;
}

export function textElement(name: string, attributes: Attributes, lines: readonly string[]): string {
  return `${startOf(name, attributes)}>${lines.map(escapeXml).join('\n')}</${name}>`;
}

function startOf(name: string, attributes: Attributes): string {
  const given = Object.entries(attributes).filter(([, value]) => value !== undefined);
  return `<${name}${given.map(([key, value]) => ` ${key}="${escapeXml(String(value))}"`).join('')}`;
}

/** XML cannot hold most control characters, even as entities, so they are spelt out as on a terminal. */
function escapeXml(text: string): string {
  return printable(text)
    .replace(DIRECTIVE, toEscape)
    .replace(/[&<>"]/g, (character) => ENTITIES[character] ?? character);
}
