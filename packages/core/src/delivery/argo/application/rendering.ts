import type { Tree } from '../../tree.js';
import type { Field } from '../spec/field.js';
import type { Following } from '../spec/repository.js';
import type { Expand } from './environment.js';

/** One source of an Application. */
export interface Rendering extends Following {
  spec: Field;
  source: Field;
  expand: Expand;
}

/** Where a source's files are. For a chart, the path may be that of an archive. */
export interface Location {
  tree: Tree;
  path: string;
}
