// The findings about the placeholders of one object, each at the line where its placeholder is written.
import type { Expansion } from '../../manifest/envsubst/parse.js';
import type { InputFinding } from '../../manifest/read.js';
import { describeObject } from '../../object/identity.js';
import { groupBy } from '../../object/maps.js';
import { didYouMean } from '../../object/suggest.js';
import { badVariable } from '../../rules/gitops.js';
import type { Declared } from '../declared.js';
import { remark } from './obstacle.js';
import { type Site, sitesOf } from './placeholder-sites.js';

const ESCAPE_ADVICE = 'if it is meant as text, start it with "$$"';

interface Spot {
  start: number;
}

export class Complaints {
  readonly #sites: ReadonlyMap<number, Site>;

  /** @param names are those of the variables that are set */
  constructor(
    private readonly declared: Declared,
    spots: readonly Spot[],
    private readonly names: readonly string[],
  ) {
    this.#sites =
      spots.length > 0
        ? sitesOf(
            declared,
            spots.map(({ start }) => start),
          )
        : new Map();
  }

  unreadable(fault: Spot & { message: string }): InputFinding {
    return this.#failure(
      fault,
      `Flux cannot read a placeholder in ${this.#object}: ${fault.message}; ${ESCAPE_ADVICE}`,
    );
  }

  /** @param unset is the expansion there, if its variable has no value */
  breaking(spot: Spot, unset: Expansion | undefined): InputFinding {
    if (unset)
      return this.#failure(
        spot,
        `${this.#subject(spot)} is not set, and without it the text of ${this.#object} is no longer YAML${this.#advice(unset)}`,
      );
    return this.#failure(spot, `with ${this.#subject(spot)} filled in, the text of ${this.#object} is no longer YAML`);
  }

  failing(unset: readonly Expansion[]): InputFinding[] {
    return byName(unset).map(([first]) =>
      this.#failure(
        first,
        `${this.#subject(first)} in ${this.#object} is not set, so Flux fails${this.#advice(first)}`,
      ),
    );
  }

  /**
   * These are the object's own findings, where the others are the Kustomization's.
   * @param isLax says that the cluster's Flux is known not to fail on them
   */
  emptied(unset: readonly Expansion[], isLax: boolean): InputFinding[] {
    return byName(unset).map((all) => {
      const [first] = all;
      const { field = [], place } = this.#sites.get(first.start) ?? {};
      const consequence = isLax ? 'Flux leaves it empty' : 'Flux leaves it empty, or from 2.9 on fails';
      const message = `${this.#subject(first)} is not set, so ${consequence}${this.#advice(first)}`;
      const explains = all.map(({ start }) => this.#sites.get(start)?.field).filter((one) => one !== undefined);
      return { ...remark(badVariable, field, message), place, severity: 'warning', explains };
    });
  }

  get #object(): string {
    return describeObject(this.declared.id);
  }

  #failure({ start }: Spot, message: string): InputFinding {
    return { ...remark(badVariable, ['spec', 'postBuild'], message), place: this.#sites.get(start)?.place };
  }

  #subject({ start }: Spot): string {
    const { id, file } = this.declared;
    const name = /^\$\{#?(\w+)/.exec(file.source.text.slice(start))?.[1];
    // In a Secret, what looks like a placeholder may be part of a password.
    const mayBeShown = name && (id.kind !== 'Secret' || /^[A-Z]+(?:_[A-Z\d]+)*$/.test(name));
    return mayBeShown ? `the variable ${name}` : 'a variable';
  }

  #advice({ name }: Expansion): string {
    return didYouMean(name, this.names) || `; ${ESCAPE_ADVICE}`;
  }
}

function byName(expansions: readonly Expansion[]): [Expansion, ...Expansion[]][] {
  return [...groupBy(expansions, ({ name }) => name).values()] as [Expansion, ...Expansion[]][];
}
