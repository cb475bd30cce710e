// Fills a Kustomization's variables into the text of each object, as kustomize-controller does.

import { attemptParse } from '../../manifest/document.js';
import type { Expansion } from '../../manifest/envsubst/parse.js';
import { known, placeholder, substitute } from '../../manifest/envsubst/substitute.js';
import type { ManifestFile } from '../../manifest/file.js';
import { optsOutOfSubstitution } from '../../manifest/filled-source.js';
import { placeholderNamesIn } from '../../manifest/placeholders.js';
import type { InputFinding } from '../../manifest/read.js';
import { ReadFault } from '../../manifest/read-fault.js';
import { type Splice, withSplices } from '../../manifest/splice.js';
import { joined } from '../../manifest/unknowns.js';
import { parseYaml } from '../../manifest/yaml.js';
import { declaredIn } from '../declared.js';
import { withText } from '../rewrite.js';
import type { Lookups } from '../tool.js';
import { Complaints } from './complaints.js';
import { type Strictness, strictnessOf } from './strictness.js';
import type { PostBuildVariables } from './variables.js';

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
    if (!/\$[${]/.test(text)) return file;
    if (variables.areUsed === 'no')
      return { ...file, substitution: { whyLeft: 'its Kustomization has no variables under postBuild' } };
    const [declared, second] = declaredIn(file);
    // What is left of a failed build is not in Kustomize's spelling, on which the type of a filled value depends.
    if (!isRendered || !declared || second) return unfilled(file);
    if (optsOutOfSubstitution(declared.object))
      return { ...file, substitution: { whyLeft: 'the object turns substitution off' } };

    const { splices, unknown, unset, faults } = substitute(
      text,
      (name) => variables.valueOf(name),
      (expansion) => (this.#failsOn(expansion) ? placeholder(expansion.name) : known('')),
    );
    const breaking = breakingAmong(splices, text);
    // Each stays as a value that is not known, so that the rest of the object is still judged.
    for (const { start, end } of breaking)
      for (const name of placeholderNamesIn(text.slice(start, end))) unknown.add(name);
    const harmless = unset.filter(({ start }) => !breaking.some((splice) => splice.start === start));
    const complaints = new Complaints(declared, [...faults, ...breaking, ...unset], variables.names);
    const [failing, emptied] = [
      harmless.filter((one) => this.#failsOn(one)),
      harmless.filter((one) => !this.#failsOn(one)),
    ];
    const failures = [
      ...faults.slice(0, 1).map((fault) => complaints.unreadable(fault)),
      ...breaking.map((splice) =>
        complaints.breaking(
          splice,
          unset.find(({ start }) => start === splice.start),
        ),
      ),
      ...complaints.failing(failing),
    ];
    this.findings.push(...failures.map((finding) => ({ ...finding, isUncertain: variables.areUsed !== 'yes' })));
    return {
      ...withText(
        file,
        withSplices(
          text,
          splices.filter((splice) => !breaking.includes(splice)),
        ),
      ),
      substitution: {
        whyLeft: 'it is escaped with "$$", or comes from the value of a variable',
        before: declared.object,
      },
      tracer: file.tracer && declared.trace,
      unknowns: joined(file.unknowns, unknown.size > 0 ? { isPlaceholder: (name) => unknown.has(name) } : {}),
      remarks:
        emptied.length > 0
          ? new Map([[declared.key, complaints.emptied(emptied, this.#strictness?.value !== undefined)]])
          : undefined,
    };
  }

  #failsOn({ operator }: Expansion): boolean {
    this.#strictness ??= { value: strictnessOf(this.lookups) };
    return this.#strictness.value === 'strict' || (this.#strictness.value === 'bare names' && operator === '');
  }
}

function unfilled(file: ManifestFile): ManifestFile {
  return { ...file, unknowns: joined(file.unknowns, { isPlaceholder: () => true }) };
}

/** The splices without which the text parses. */
function breakingAmong(splices: readonly Splice[], text: string): Splice[] {
  const [first] = firstBreaking(splices, text);
  return first
    ? [
        first,
        ...breakingAmong(
          splices.filter((one) => one !== first),
          text,
        ),
      ]
    : [];
}

/** The first splice with which the text does not parse, if it does not with all of them. */
function firstBreaking(splices: readonly Splice[], text: string): Splice[] {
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
