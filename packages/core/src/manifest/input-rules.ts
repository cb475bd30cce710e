// The rules of reading. Their faults are found in manifest/ and workflows/check/.
import type { RuleInfo } from '../object/rule.js';

export const syntax: RuleInfo = {
  id: 'input/syntax',
  severity: 'error',
  description: 'A document is not YAML or JSON that kubectl can read.',
  remedy: 'Correct the text at the position shown; the cause is often on the line above.',
};

export const notAManifest: RuleInfo = {
  id: 'input/not-a-manifest',
  severity: 'error',
  description: 'A document that should be a manifest is no object with an apiVersion and a kind.',
  remedy: 'Give it both fields. If the file is no manifest, list it in ignorePaths.',
};

export const unreadableFile: RuleInfo = {
  id: 'input/unreadable-file',
  severity: 'error',
  description: 'A file or folder cannot be opened.',
  remedy: 'Mend its permissions or its link, or list it in ignorePaths.',
};

export const limit: RuleInfo = {
  id: 'input/limit',
  severity: 'error',
  description: 'A file or document is past a limit on size, nesting or alias expansion.',
  remedy: 'Split it into smaller documents or files.',
};

export const template: RuleInfo = {
  id: 'input/template',
  severity: 'warning',
  description: 'A file in a walked folder is a Go or Jinja template, which cannot be checked until it is rendered.',
  remedy: 'Pipe the rendered text into "keelguard check -", and list the template in ignorePaths.',
};

export const duplicateKey: RuleInfo = {
  id: 'input/duplicate-key',
  severity: 'warning',
  description: 'A map has the same key twice. kubectl silently keeps the last value.',
  remedy: 'Remove one of the two, or put a "---" line between them if they belong to two objects.',
};

export const duplicateObject: RuleInfo = {
  id: 'input/duplicate-object',
  severity: 'warning',
  description: 'One folder defines the same object twice, so one definition overwrites the other.',
  remedy: 'Remove or rename one of the two.',
};

export const unreadText: RuleInfo = {
  id: 'input/unread-text',
  severity: 'warning',
  description:
    'kubectl silently drops part of a file: text after a "..." line, text indented less than the first line of its document, or documents whose lines end in a lone carriage return.',
  remedy: 'Start each object after a "---" line, keep one left margin, and save the file with LF or CRLF line ends.',
};
