import type { InputFinding } from '../../../manifest/read.js';
import type { Declared } from '../../declared.js';
import type { Surroundings } from '../../tool.js';
import type { Tree } from '../../tree.js';
import type { Field } from './field.js';
import { unknownAmong } from './placeholders.js';

/** The object that is being followed, and what it may ask. */
export interface Following extends Surroundings {
  deliverer: Declared;
}

export type Reached = { tree: Tree; finding?: undefined } | { tree?: undefined; finding: InputFinding };

/** The files at a `repoURL` and a revision. */
export async function openRepository(url: Field, revision: Field, { open, deliverer }: Following): Promise<Reached> {
  const finding = unknownAmong([url, revision], deliverer);
  if (finding) return { finding };
  // The revision of an image is its tag, which a mirror has no use for.
  const isDefault = ['', 'HEAD'].includes(revision.text) || url.text.startsWith('oci://');
  const address = { url: url.text, revision: isDefault ? undefined : ({ kind: 'name', text: revision.text } as const) };
  const { tree, reason } = await open(address, deliverer);
  return tree ? { tree } : { finding: url.unfollowed(reason) };
}
