import type { InputFinding } from '../../../manifest/read.js';
import type { Declared } from '../../declared.js';
import { isTagRange } from '../../git-refs.js';
import { causeOf, ruleOfLack } from '../../lacks.js';
import type { Address, Surroundings } from '../../tool.js';
import type { Tree } from '../../tree.js';
import { Field } from './field.js';
import { unknownAmong } from './placeholders.js';

/** The object that is being followed, and what it may ask. */
export interface Following extends Surroundings {
  deliverer: Declared;
}

export type Reached =
  { tree: Tree; path: string; finding?: undefined } | { tree?: undefined; path?: undefined; finding: InputFinding };

/** The files of one of an Application's sources. */
export async function openSource(source: Field, following: Following): Promise<Reached> {
  const [url, revision, prefix] = [source.at('repoURL'), source.at('targetRevision'), source.at('tagPrefix')];
  if (!prefix.text) return openRepository(url, revision, following);
  if (isTagRange(revision.text)) return { finding: prefix.unfollowed('a range of tags with a prefix is not followed') };
  const tag = /^v?\d/.test(revision.text) ? revision.written.as(prefix.text + revision.text) : revision.written;
  return openRepository(url, new Field(tag, revision.path), following);
}

/** The files at a `repoURL` and a revision. */
export async function openRepository(url: Field, revision: Field, following: Following): Promise<Reached> {
  const finding = unknownAmong([url, revision], following.deliverer);
  return finding ? { finding } : reach(addressOf(url.text, revision.text), url, [revision], following);
}

/** @param parts are the fields of its version and its name */
export async function reach(
  address: Address,
  url: Field,
  parts: readonly Field[],
  { open, deliverer }: Following,
): Promise<Reached> {
  const { tree, path, lack } = await open(address, deliverer);
  if (lack) return { finding: causeOf(lack, url, parts).refusal(ruleOfLack(lack), lack.reason) };
  return { tree, path };
}

export function addressOf(url: string, revision: string): Address {
  const text = revision === 'HEAD' ? '' : revision;
  if (!url.startsWith('oci://'))
    return { kind: 'git', url, revision: text ? { kind: 'name', text } : undefined, hasSubmodules: true };
  const key = isDigest(text) ? 'digest' : isTagRange(text) ? 'range' : 'tag';
  return { kind: 'artifact', url, [key]: text || undefined };
}

export function isDigest(revision: string): boolean {
  return /^sha\d+:/.test(revision);
}
