// Tells a member that was taken out of the input from one whose file or folder lost its content.
import { posix } from 'node:path';
import type { Blank } from '@keelguard/core/manifest/blank';
import { describeObject, type Identity } from '@keelguard/core/object/identity';
import { getOrCreate } from '@keelguard/core/object/maps';
import { listed } from '@keelguard/core/object/show';
import type { Origins } from './origins.js';

const MAX_LISTED = 10;
const REMEDIES: Record<Blank['extent'], string> = {
  whole: 'restore it, remove it if the deletion is meant, or list it in ignorePaths to keep what came from it',
  part: 'restore the document, or remove it if the deletion is meant',
  unknown: 'restore it, or, if the deletion is meant, remove it or list it in ignorePaths',
};

export class LostFiles {
  readonly #shown: Blank[];
  readonly #hidden: Blank[];
  /** Paths start at the config's folder or the working one, which may not be where the last run had it. */
  readonly #mayHaveMoved: boolean;

  constructor(
    private readonly recorded: Origins,
    private readonly declared: readonly { id: Identity; origin?: string }[],
    blanks: readonly Blank[],
  ) {
    const known = declared.filter(({ id }) => recorded.of(id) !== undefined);
    this.#mayHaveMoved = known.length === 0 || known.some(({ id, origin }) => recorded.of(id) !== origin);
    this.#shown = blanks.filter(({ isHidden }) => !isHidden);
    this.#hidden = blanks.filter(({ isHidden, extent }) => isHidden && extent === 'whole');
  }

  /** ignorePaths asks to leave the objects of a file alone, whatever has become of it. */
  reasonToKeep(id: Identity): string | undefined {
    const origin = this.recorded.of(id);
    const blank = origin === undefined ? undefined : this.#hidden.find(({ path }) => covers(path, origin));
    return blank && `it came from ${blank.file}, which ignorePaths hides`;
  }

  /** @param excusesEmpty the user has said that an input with no objects is meant */
  objectionsTo(deletions: readonly Identity[], excusesEmpty: boolean): string[] {
    const blanks = this.#shown.filter(({ state }) => !(excusesEmpty && state === 'empty'));
    const byBlank = new Map<Blank, Identity[]>();
    for (const id of deletions) {
      const blank = this.#causeOfLoss(id, blanks);
      if (blank) getOrCreate(byBlank, blank, () => []).push(id);
    }
    const unrecorded = deletions.filter((id) => this.recorded.of(id) === undefined);
    return [
      ...[...byBlank].map(([blank, ids]) => describeLoss(blank, ids, this.recorded)),
      ...(unrecorded.length > 0 && blanks.length > 0 ? [describeDoubt(blanks, unrecorded)] : []),
    ];
  }

  /** What to record once the run goes ahead. A member that is kept for now stays tied to the file that it was lost with. */
  originsAfter(undeclared: readonly Identity[], hasSeenAll: boolean): Origins {
    const lost = undeclared.flatMap((id) => {
      const blank = this.#causeOfLoss(id, this.#shown);
      return blank ? [{ id, origin: blank.path }] : [];
    });
    const paths = this.#shown.map(({ path }) => path).filter((path) => hasSeenAll || this.recorded.blanks.has(path));
    return this.recorded.with([...this.declared, ...lost], paths);
  }

  #causeOfLoss(id: Identity, blanks: readonly Blank[]): Blank | undefined {
    const origin = this.recorded.of(id);
    if (origin === undefined) return undefined;
    const isNew = ({ path }: Blank): boolean => !this.recorded.blanks.has(path);
    return (
      blanks.find((blank) => covers(blank.path, origin) && (blank.extent !== 'part' || isNew(blank))) ??
      blanks.find(
        (blank) => this.#mayHaveMoved && isNew(blank) && origin.split('/').includes(posix.basename(blank.path)),
      ) ??
      blanks.find((blank) => isNew(blank) && blank.extent === 'unknown')
    );
  }
}

function covers(path: string, origin: string): boolean {
  return path === '' || `${origin}/`.startsWith(`${path}/`);
}

function describeLoss({ file, path, state, extent }: Blank, ids: readonly Identity[], recorded: Origins): string {
  const fault = extent === 'part' ? 'has a document that is no manifest' : `is ${state}`;
  const relation = ids.every((id) => covers(path, recorded.of(id) ?? '')) ? 'came' : 'may have come';
  return `${file} ${fault}, and this would delete ${namesOf(ids)}, which ${relation} from it; ${REMEDIES[extent]}`;
}

function describeDoubt(blanks: readonly Blank[], ids: readonly Identity[]): string {
  const files = blanks.map(({ file, state }) => `${file} (${state})`);
  return `this would delete ${namesOf(ids)}, whose file is not on record and may be ${listed(files, 'or', MAX_LISTED)}; restore what is damaged, and remove the rest or list it in ignorePaths`;
}

function namesOf(ids: readonly Identity[]): string {
  return listed(
    ids.map((id) => describeObject(id)),
    'and',
    MAX_LISTED,
  );
}
