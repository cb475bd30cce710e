// Fills a Kustomization's variables into the text of each object, as kustomize-controller does.
import { attemptParse } from '../../manifest/document.js';
import type { Expansion } from '../../manifest/envsubst/parse.js';
import { known, placeholder, type Substitution, substitute } from '../../manifest/envsubst/substitute.js';
import type { ManifestFile } from '../../manifest/file.js';
import { optsOutOfSubstitution } from '../../manifest/filled-source.js';
import type { InputFinding } from '../../manifest/read.js';
import { ReadFault } from '../../manifest/read-fault.js';
import { type Splice, withSplices } from '../../manifest/splice.js';
import { joined } from '../../manifest/unknowns.js';
import { parseYaml } from '../../manifest/yaml.js';
import { describeObject } from '../../object/identity.js';
import { distinctBy } from '../../object/maps.js';
import { didYouMean } from '../../object/suggest.js';
import { badVariable } from '../../rules/gitops.js';
import { type Declared, declaredIn } from '../declared.js';
import type { Lookups } from '../tool.js';
import { remark } from './obstacle.js';
import { placesOf } from './placeholder-places.js';
import { withText } from './rewrite.js';
import { type Strictness, strictnessOf } from './strictness.js';
import type { PostBuildVariables } from './variables.js';

const ESCAPE_ADVICE = 'if it is meant as text, start it with "$$"';
const CONSEQUENCES = {
  fails: 'Flux fails on it',
  lax: 'Flux leaves it empty',
  unknown: 'Flux leaves it empty, or from 2.9 on fails',
};

interface Complaint {
  start: number;
  message: string;
  isCertain: boolean;
}

export class PostBuild {
  readonly findings: InputFinding[] = [];
  #strictness: { value: Strictness } | undefined;

  constructor(
    private readonly variables: PostBuildVariables,
    private readonly lookups: Lookups,
  ) {}

  fill(file: ManifestFile): ManifestFile {
    const { variables } = this;
    const { text, isRendered } = file.source;
    if (variables.areUsed === 'no' || !/\$[${]/.test(text)) return file;
    const [declared, second] = declaredIn(file);
    // What is left of a failed build is not in Kustomize's spelling, on which the type of a filled value depends.
    if (!isRendered || !declared || second) return unfilled(file);
    if (optsOutOfSubstitution(declared.object)) return file;

    // A doubt about a path or a source would hide all that lies behind it.
    const guesses = declared.id.group.endsWith('.fluxcd.io');
    const substitution = substitute(
      text,
      (name) => variables.valueOf(name, guesses),
      (unset) => (this.#failsOn(unset) ? placeholder(unset.name) : known('')),
    );
    const { splices, unknown } = substitution;
    const breaking = breakingAmong(splices, text);
    this.#report(declared, this.#complaintsOf(substitution, breaking, declared));
    if (breaking.length > 0) return unfilled(file);
    return {
      ...withText(file, withSplices(text, splices)),
      tracer: file.tracer && declared.trace,
      unknowns: joined(file.unknowns, unknown.size > 0 ? { isPlaceholder: (name) => unknown.has(name) } : {}),
    };
  }

  #failsOn({ operator }: Expansion): boolean {
    this.#strictness ??= { value: strictnessOf(this.lookups) };
    return this.#strictness.value === 'strict' || (this.#strictness.value === 'bare names' && operator === '');
  }

  #complaintsOf({ unset, faults }: Substitution, breaking: readonly Splice[], { id, file }: Declared): Complaint[] {
    const isCertain = this.variables.areUsed === 'yes';
    const where = `in ${describeObject(id)}`;
    // In a Secret, what looks like a placeholder may be part of a password.
    const subject = (start: number): string => {
      const name = /^\$\{#?(\w+)/.exec(file.source.text.slice(start, start + 200))?.[1];
      return name && (id.kind !== 'Secret' || /^[A-Z]+(?:_[A-Z\d]+)*$/.test(name))
        ? `the variable ${name}`
        : 'a variable';
    };
    return [
      ...faults.slice(0, 1).map(({ start, message }) => ({
        start,
        message: `Flux cannot read a placeholder ${where}: ${message}; ${ESCAPE_ADVICE}`,
        isCertain,
      })),
      ...breaking.map(({ start }) => ({
        start,
        message: `with ${subject(start)} filled in, the text of ${describeObject(id)} is no longer YAML`,
        isCertain,
      })),
      ...distinctBy(unset, ({ name }) => name).map((expansion) => {
        const { name, start } = expansion;
        const fails = this.#failsOn(expansion);
        const consequence = CONSEQUENCES[fails ? 'fails' : this.#strictness?.value ? 'lax' : 'unknown'];
        const advice = didYouMean(name, this.variables.names) || `; ${ESCAPE_ADVICE}`;
        return {
          start,
          message: `${subject(start)} ${where} is not set, so ${consequence}${advice}`,
          isCertain: fails && isCertain,
        };
      }),
    ];
  }

  #report(declared: Declared, complaints: readonly Complaint[]): void {
    if (complaints.length === 0) return;
    const places = placesOf(
      declared,
      complaints.map(({ start }) => start),
    );
    for (const { start, message, isCertain } of complaints) {
      const finding = remark(badVariable, ['spec', 'postBuild'], message);
      this.findings.push({ ...finding, place: places.get(start), ...(!isCertain && { severity: 'warning' }) });
    }
  }
}

function unfilled(file: ManifestFile): ManifestFile {
  return { ...file, unknowns: joined(file.unknowns, { isPlaceholder: () => true }) };
}

/** The first splice with which the text does not parse, if it does not with all of them. */
function breakingAmong(splices: readonly Splice[], text: string): Splice[] {
  const parsesWith = (count: number): boolean =>
    !(attemptParse(withSplices(text, splices.slice(0, count)), parseYaml) instanceof ReadFault);
  if (parsesWith(splices.length)) return [];
  let [good, bad] = [0, splices.length];
  while (bad - good > 1) {
    const middle = (good + bad) >>> 1;
    if (parsesWith(middle)) good = middle;
    else bad = middle;
  }
  return splices.slice(good, bad);
}
