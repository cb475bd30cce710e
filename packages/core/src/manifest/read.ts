// From a file's documents to entries: objects, what could not be read, and what is passed over.

import { concealed } from '../object/conceal.js';
import type { FieldPath } from '../object/field-path.js';
import { duplicate, invalid, type RuleFinding, under } from '../object/finding.js';
import { isKubeObject, type KubeObject } from '../object/identity.js';
import { isObject, type Json, listAt, stringAt } from '../object/json.js';
import { show } from '../object/show.js';
import type { Document } from './document.js';
import * as rules from './input-rules.js';
import { LIMITS } from './limits.js';
import { excessOf } from './object-limits.js';
import { ReadFault } from './read-fault.js';
import {
  hasApiVersionLine,
  isToolConfiguration,
  type KindKnowledge,
  reasonToSkip,
  type SkipReason,
} from './recognize.js';
import { TextClues } from './secret-clues.js';
import { isEncryptedDocument, isSealed } from './sops.js';
import { failsAsTemplate, parsesAsTemplate } from './template.js';
import { unpack } from './unpack.js';
import type { Content } from './value-builder.js';
import type { Place } from './written.js';

const UNRENDERED = 'this is an unrendered template, so it was not checked; if the braces are text, quote the value';
const UNRENDERED_BUT_NAMED =
  'this looks like an unrendered template; render it first, or quote the value that starts with "{{"';
const TOO_MANY_ENTRIES = `the file has more than the limit of ${LIMITS.fileEntries} documents and items, and is not read from here on`;

export interface InputFinding extends RuleFinding {
  /** From the start of the document, where the field does not lead to the place. */
  offset?: number;
  /** Where the fault is written, if that is not at its field. */
  place?: Place;
  /** It is an error too if its object has one at any of these fields. */
  explains?: readonly FieldPath[];
  /** It tells why a chart, a kustomization or an application gave no objects. */
  isNotRendered?: boolean;
}

export interface Entry {
  document: Document;
  /** Where the object is in its document: at the top, or in `items`. */
  path: FieldPath;
  /** Undefined if the document cannot be read as one. */
  object?: KubeObject;
  /** An upper bound on the object's length as text. */
  size: number;
  findings: InputFinding[];
  /** By SOPS. The object is as it is written. */
  isEncrypted?: boolean;
  clues?: TextClues;
}

export interface SkippedDocument {
  document: Document;
  reason: SkipReason;
  /** It is no manifest, but may be what is left of one. */
  mayBeDamaged?: boolean;
}

export interface ReadOptions {
  /** The user named the file, so everything in it is meant to be a manifest. */
  named: boolean;
  isKnownKind: KindKnowledge;
}

/** The documents must be those of one file. What `recall` gives stands for a document's one entry, which is not read. */
export function* readEntries<Recalled = never>(
  documents: Iterable<Document>,
  { named, isKnownKind }: ReadOptions,
  recall?: (document: Document) => Recalled | undefined,
): Generator<Entry | SkippedDocument | Recalled> {
  let mayHoldManifests: boolean | undefined;
  let isKnownTemplate = false;
  let count = 0;
  for (const document of documents) {
    const isTooLong = count === 0 ? hasTooManySeparators(document.source.text) : count >= LIMITS.fileEntries;
    const recalled = isTooLong ? undefined : recall?.(document);
    if (recalled) {
      count++;
      yield recalled;
      continue;
    }
    const content = document.take();
    count +=
      content instanceof ReadFault || !isKubeObject(content.value) ? 1 : listAt(content.value, 'items').length || 1;
    if (isTooLong || count > LIMITS.fileEntries) {
      yield named || hasApiVersionLine(document.source.text)
        ? unreadable(document, rules.limit, TOO_MANY_ENTRIES, document.contentOffset)
        : skipped(document, 'not a manifest', content);
      return;
    }
    let templateOffset: number | undefined;
    if (content instanceof ReadFault) {
      mayHoldManifests ??= named || hasApiVersionLine(document.source.text);
      if (!mayHoldManifests) yield skipped(document, 'not YAML or JSON', content);
      else if (!failsAsTemplate(document, content)) {
        yield unreadable(
          document,
          content.cause === 'limit' ? rules.limit : rules.syntax,
          content.message,
          content.offset,
        );
      } else if (named) yield unreadable(document, rules.syntax, UNRENDERED_BUT_NAMED, content.offset);
      else templateOffset = content.offset;
    } else if (content.value !== null) {
      const reason = named ? undefined : reasonToSkip(content.value, document, isKnownKind);
      if (reason) yield skipped(document, reason, content);
      else if (!named && parsesAsTemplate(document, content.value)) templateOffset = document.contentOffset;
      else yield* entriesOf(document, content, isKnownKind);
    }

    if (templateOffset !== undefined && !isKnownTemplate) {
      isKnownTemplate = true;
      yield unreadable(document, rules.template, UNRENDERED, templateOffset);
    }
  }
}

/** Far quicker than reading up to the limit. */
function hasTooManySeparators(text: string): boolean {
  let count = 0;
  if (text.length > LIMITS.fileEntries)
    for (let at = text.indexOf('\n---'); at >= 0; at = text.indexOf('\n---', at + 1)) count++;
  return count > LIMITS.fileEntries;
}

/** Damage leaves mere text, such as a Git LFS pointer, a list of manifests, or a manifest that lost its type. */
function skipped(document: Document, reason: SkipReason, content: Content | ReadFault): SkippedDocument {
  if (reason === 'tool configuration') return { document, reason };
  const isNamed = (value: Json): boolean => isObject(value) && stringAt(value, 'metadata', 'name') !== '';
  const mayBeDamaged =
    content instanceof ReadFault || typeof content.value !== 'object' || [content.value].flat().some(isNamed);
  return { document, reason, mayBeDamaged };
}

function unreadable(document: Document, rule: { id: string }, message: string, offset: number): Entry {
  return { document, path: [], size: 0, findings: [{ ...under(rule, invalid([], message)), offset }] };
}

function entriesOf(document: Document, content: Content, isKnownKind: KindKnowledge): (Entry | SkippedDocument)[] {
  const { value, duplicateKeys, unreadOffset, size } = content;
  if (isObject(value) && isToolConfiguration(value, document.source.file, isKnownKind)) {
    return [
      unreadable(
        document,
        rules.notAManifest,
        'this configures a tool, and is no object for a cluster',
        document.contentOffset,
      ),
    ];
  }
  const isEncrypted = isEncryptedDocument(value);
  if (isEncrypted && isSealed(value)) return [{ document, reason: 'encrypted' }];
  const clues = new TextClues(document, content);
  const entries = unpack(value).map(({ path, object, problems }): Entry => {
    const excess = excessOf(object, size);
    if (excess) return { document, path, size, findings: [under(rules.limit, invalid([], excess))] };
    const findings = problems.map((problem) => under(rules.notAManifest, problem));
    return { document, path, object, size, isEncrypted, clues, findings };
  });
  const [first] = entries;
  if (!first) return [{ document, reason: 'empty list' }];

  for (const { field, offset } of duplicateKeys) {
    const owner =
      first.path.length > 0 && field[0] === 'items' && typeof field[1] === 'number' ? entries[field[1]] : undefined;
    const message = `the key ${show(String(field.at(-1)))} appears twice in this map, and only the last value counts`;
    (owner ?? first).findings.push({
      ...under(rules.duplicateKey, duplicate(owner ? field.slice(2) : field, message)),
      offset,
    });
  }
  if (duplicateKeys.length > 0)
    for (const entry of entries) entry.findings = concealed(entry.findings, () => [clues.displaced]);
  if (unreadOffset !== undefined) {
    const message = 'kubectl ends the document before this, and drops the text from here to the next "---" line';
    first.findings.push({ ...under(rules.unreadText, invalid([], message)), offset: unreadOffset });
  }
  return entries;
}
