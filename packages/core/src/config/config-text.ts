import type { Document } from '../manifest/document.js';
import { Locator } from '../manifest/locator.js';
import { ReadFault } from '../manifest/read-fault.js';
import type { Source } from '../manifest/source.js';
import { splitDocuments } from '../manifest/split.js';
import type { FieldPath } from '../object/field-path.js';
import { describeFinding } from '../object/finding.js';
import type { Json } from '../object/json.js';
import { show } from '../object/show.js';
import { UserError } from '../object/user-error.js';

/** The text of a config, and the problems found in it so far, each with its place. */
export class ConfigText {
  /** Null if the file is empty. */
  readonly value: Json = null;
  readonly #locator: Locator | undefined;
  readonly #problems: { offset: number; message: string }[] = [];

  constructor(readonly source: Source) {
    for (const document of splitDocuments(source)) {
      const value = this.#read(document);
      if (value === null) continue;
      if (this.#locator)
        this.#add(document, document.contentOffset, 'a config is one document, but a second starts here');
      else [this.value, this.#locator] = [value, new Locator(document)];
    }
  }

  lineOf(field: FieldPath): number {
    return this.source.positionAt(this.#offsetOf(field)).line;
  }

  placeOf(field: FieldPath): string {
    return this.source.placeAt(this.#offsetOf(field));
  }

  spellingOf(field: FieldPath): string | undefined {
    return this.#locator?.spellingOf(field);
  }

  complain(field: FieldPath, message: string): void {
    this.#problems.push({ offset: this.#offsetOf(field), message: describeFinding({ field, message }) });
  }

  /** Turns a parser's refusal into a problem at this field. */
  attempt<Result>(field: FieldPath, parse: () => Result): Result | undefined {
    try {
      return parse();
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      this.complain(field, error.message);
      return undefined;
    }
  }

  /** @throws UserError with a line for each problem */
  assertSound(): void {
    const inOrder = this.#problems.toSorted((a, b) => a.offset - b.offset);
    if (inOrder.length > 0)
      throw new UserError(
        inOrder.map(({ offset, message }) => `${this.source.placeAt(offset)}: ${message}`).join('\n'),
      );
  }

  #read(document: Document): Json {
    const content = document.take();
    if (content instanceof ReadFault) {
      this.#add(document, content.offset, content.message);
      return null;
    }
    // What is only a warning in a manifest would silently drop a setting here.
    for (const { field, offset } of content.duplicateKeys)
      this.#add(document, offset, `the key ${show(String(field.at(-1)))} appears twice`);
    if (content.unreadOffset !== undefined) {
      this.#add(
        document,
        content.unreadOffset,
        'the document ends before this text; check its indentation, and remove any "..." line',
      );
    }
    return content.value;
  }

  #add(document: Document, offset: number, message: string): void {
    this.#problems.push({ offset: document.start + offset, message });
  }

  #offsetOf(field: FieldPath): number {
    return this.#locator ? this.#locator.document.start + this.#locator.offsetOf(field) : 0;
  }
}
