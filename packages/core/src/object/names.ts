// The name syntaxes of Kubernetes. Each function says what is wrong, to follow the value in a sentence.
import { show } from './show.js';

export type NameCheck = (name: string) => string | undefined;

interface Syntax {
  maxLength: number;
  /** Matches the first character that is not allowed. */
  stray: RegExp;
  alphabet: string;
  /** Matches where allowed characters stand in the wrong place. */
  misplaced: RegExp;
  placement: string;
}

export function nameSyntax({ maxLength, stray, alphabet, misplaced, placement }: Syntax): NameCheck {
  return (name) => {
    if (name === '') return 'is empty';
    const character = stray.exec(name)?.[0];
    if (character !== undefined) return `holds ${show(character)}, but only ${alphabet} are allowed`;
    if (name.length > maxLength) return `has ${name.length} characters, but at most ${maxLength} are allowed`;
    return misplaced.test(name) ? `must ${placement}` : undefined;
  };
}

const DNS_LABEL = { maxLength: 63, stray: /[^a-z0-9-]/u, alphabet: 'lower-case letters, digits and "-"' };

export const dnsLabelProblem: NameCheck = nameSyntax({
  ...DNS_LABEL,
  misplaced: /^-|-$/,
  placement: 'start and end with a letter or digit',
});

export const letterLabelProblem: NameCheck = nameSyntax({
  ...DNS_LABEL,
  misplaced: /^[^a-z]|-$/,
  placement: 'start with a letter, and end with a letter or digit',
});

export const dnsSubdomainProblem: NameCheck = nameSyntax({
  maxLength: 253,
  stray: /[^a-z0-9.-]/u,
  alphabet: 'lower-case letters, digits, "-" and "."',
  misplaced: /^[.-]|[.-]$|\.[.-]|-\./,
  placement: 'start and end with a letter or digit, and have one on each side of every "."',
});

/** The least that every name must be: usable in a URL's path. */
export const pathSegmentProblem: NameCheck = (name) => {
  if (name === '.' || name === '..') return 'cannot be part of a URL';
  const character = /[/%]/.exec(name)?.[0];
  return character && `holds ${show(character)}, which no name may`;
};

const MAX_GENERATED_PREFIX = 58;

/** A name such as the server makes of a generateName. The suffix stands for five random consonants and digits. */
export function generatedName(prefix: string): string {
  return `${prefix.slice(0, MAX_GENERATED_PREFIX)}xxxxx`;
}

/** What is wrong with one part of a longer name, such as its domain. */
export function partProblem(role: string, part: string, problemOf: NameCheck): string | undefined {
  const problem = problemOf(part);
  return problem && `has the ${role} ${show(part)}, which ${problem}`;
}

/** What Kustomize adds to the name of a generated object. */
export const CONTENT_HASH = /-[bcdfghkmt24-9]{10}$/;
