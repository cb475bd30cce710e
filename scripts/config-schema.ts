// Writes keelguard.schema.json from the shape that the programs check a config against.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { editorSchema } from '../packages/core/src/config/editor-schema.js';
import { root } from './steps.mjs';

writeFileSync(join(root, 'keelguard.schema.json'), `${JSON.stringify(editorSchema(), undefined, 2)}\n`);
