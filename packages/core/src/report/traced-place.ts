// The line to mend for a finding in what Helm or Kustomize rendered.
import { concealValue, type Excerpt, excerptAt } from '../manifest/excerpt.js';
import type { InputFinding } from '../manifest/read.js';
import { ReadFault } from '../manifest/read-fault.js';
import { holdsSecret } from '../manifest/secret-clues.js';
import { isCommonName } from '../manifest/secrets.js';
import { unpack } from '../manifest/unpack.js';
import { ITS_KEY, type Place } from '../manifest/written.js';
import { type FieldPath, formatPath, stepOf, valueIn } from '../object/field-path.js';
import type { KubeObject } from '../object/identity.js';
import { show } from '../object/show.js';
import { droppedField, unknownField } from '../rules/kubernetes/decoding.js';
import type { ObjectResult } from './result.js';

export type PlaceOfFinding = (finding: InputFinding) => Place | undefined;

const HAS_KIND = /^["' {]*kind["']?\s*:/m;
/** What can hold a secret though it is no Secret: a generator, a patch of one, Helm's values and Flux's variables. */
const NEAR_SECRETS = /secretGenerator|\bkind["']?\s*:\s*["']?Secret|\b(?:values\w*|parameters|substitute)["']?\s*:/i;
const SCALAR_LINE = /^(?:(?:[\w./-]+|"[\w./-]+"):|-) +(?:"([^"\\]*)"|'([^']*)'|([^\s"'[{#][^#]*?))(?= +#|$)/;

/** Reads its document again. */
export function objectOf({ document, path }: ObjectResult): KubeObject | undefined {
  const content = document.take();
  const items = content instanceof ReadFault || content.value === null ? [] : unpack(content.value);
  return items.find((item) => formatPath(item.path) === formatPath(path))?.object;
}

export function placesOf(outcome: ObjectResult): PlaceOfFinding {
  const object = objectOf(outcome);
  const trace = object && outcome.file.tracer?.(object);
  return (finding) => object && trace?.placeOf(fieldAtFault(finding, object));
}

/** The members of a map can come from several files, so it matters which one the message quotes. */
function fieldAtFault({ rule, field, writtenAt = field, message }: InputFinding, object: KubeObject): FieldPath {
  if (rule === unknownField.id || rule === droppedField.id) return [...writtenAt, ITS_KEY];
  const whole = writtenAt.length > 0 ? valueIn(writtenAt, object) : undefined;
  const last = writtenAt.at(-1);
  if (typeof whole !== 'object' || whole === null) {
    const isOfKey = typeof last === 'object' && message.includes(show(last.key)) && !message.includes(show(whole));
    return isOfKey ? [...writtenAt, ITS_KEY] : writtenAt;
  }
  const members = Object.entries(whole);
  // The key of one member may be the value of another.
  const pairs = members.filter(
    ([key, value]) =>
      typeof value === 'string' && key !== value && [key, value].every((text) => message.includes(show(text))),
  );
  const [only, ...more] = (pairs.length > 0 ? pairs : members).flatMap(([key, value]): FieldPath[] => {
    const step = Array.isArray(whole) ? Number(key) : key;
    if (typeof value === 'string' && message.includes(show(value))) return [[step]];
    return typeof step === 'string' && message.includes(show(key)) ? [[step, ITS_KEY]] : [];
  });
  return only && more.length === 0 ? [...writtenAt, ...only] : writtenAt;
}

/** A line that may be near a secret shows no more than the finding tells anyway. */
export function excerptOfPlace(
  { document, offset }: Place,
  { file, mayHoldSecret, heading }: ObjectResult,
  { field, message }: InputFinding,
): Excerpt | undefined {
  const excerpt = excerptAt(document, offset);
  if (excerpt.after === '') return undefined;
  const { text, source } = document;
  const isSecret = mayHoldSecret || holdsSecret(document) || !heading;
  const isOwnTemplate = file.renderedFrom === 'chart' && source.file === file.source.file;
  const isManifest = file.renderedFrom !== 'chart' && HAS_KIND.test(text) && !NEAR_SECRETS.test(text);
  if (!isSecret && (isOwnTemplate || isManifest)) return excerpt;
  const [line = '', ...spellings] = SCALAR_LINE.exec(excerpt.after) ?? [];
  const value = spellings.find(Boolean);
  const isTold = value !== undefined && (message.includes(show(value)) || message.split(/[\s,;]+/).includes(value));
  if (!isSecret && isTold && /^[\s-]*$/.test(excerpt.before)) return { ...excerpt, after: line };
  return concealValue(excerpt, (key) => field.map(stepOf).includes(key) || isCommonName(key));
}
