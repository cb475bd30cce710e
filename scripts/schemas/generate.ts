// Adds releases to core's kubernetes.json and types.ts, or reads them anew. The other releases stay as they are.
import { writeFileSync } from 'node:fs';
import { SCHEMA_DATA } from '../../packages/core/src/release/kinds.js';
import { declareTypes } from './declare-types.js';
import { readRelease } from './sources.js';
import { formatTable, joinTable, splitTable } from './table.js';

const FOLDER = new URL('../../packages/core/src/release/', import.meta.url);
const USAGE = `Usage: npm run generate:schemas -- VERSION[=SOURCE]...

  1.34                        starts that server: from KUBEBUILDER_ASSETS, PATH or conda-forge
  1.34=http://127.0.0.1:8001  reads a running one, such as through "kubectl proxy"
  1.34=FOLDER                 reads discovery/apis.json, discovery/apis__apps__v1.json, v3/apis__apps__v1.json and so on`;

const requests = process.argv.slice(2).map((argument) => /^(1\.(\d+))(?:=(.+))?$/.exec(argument));
if (requests.length === 0 || requests.includes(null)) {
  console.error(USAGE);
  process.exit(2);
}

const schemas = splitTable(SCHEMA_DATA);
for (const [, version = '', minor, source] of requests.filter((request) => request !== null)) {
  schemas.set(Number(minor), await readRelease(version, source));
  console.error(`read Kubernetes ${version}`);
}
const data = joinTable(schemas);
writeFileSync(new URL('kubernetes.json', FOLDER), formatTable(data));
writeFileSync(new URL('types.ts', FOLDER), declareTypes(data));
