// Every name here is a promise to users. Add one only with its place in docs/library.md.
import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';

const read = (file) => readFileSync(new URL(`../${file}`, import.meta.url), 'utf8');
const sorted = (names) => names.trim().split(/\s+/).sort();

describe.each([
  {
    name: 'keelguard',
    source: 'packages/core/src/library.ts',
    values: `check defineRule parseSelector setInstance getInstance removeInstance watchLabels UserError
      fieldPath invalid typeInvalid required forbidden duplicate notSupported notFound tooLong tooMany`,
    types: `CheckOptions Manifest NamedText Report ReportedFinding ReportedObject Status Summary
      Rule AdmissionRequest Claim Context Index Interception Inventory KindMatch Level Severity
      Finding FindingType FieldPath PathSegment Identity KubeObject Json JsonObject
      LabelSelector Labels Operator Requirement Selector Mark Method Tracking
      CanaryObjects Invalidation Labelled LabelVerdict LabelWatch`,
  },
  {
    name: 'keelguard/kube',
    source: 'packages/kube/src/library.ts',
    values: 'connect sync ValidatorStore ClusterError',
    types: 'Client ConnectOptions StoreOptions SyncOptions Progress SyncReport SyncResult SyncedObject Action',
  },
])('$name', ({ name, source, values, types }) => {
  it('exports these values from its build, and no others', async () => {
    const built = JSON.parse(read('package.json')).exports[name.replace('keelguard', '.')].default;

    expect(Object.keys(await import(new URL(`../${built}`, import.meta.url).href)).sort()).toEqual(sorted(values));
  });

  it('exports these types, and no others', () => {
    const text = read(source).replace(/^\/\/.*/gm, '');
    const lists = [...text.matchAll(/export (?:type )?\{([^}]*)\} from '[^']+';/g)];
    const names = lists.map(([, list]) => list.replace(/\btype\b|,/g, ' ')).join(' ');

    expect(lists).toHaveLength(text.match(/\bexport\b/g).length);
    expect(sorted(names)).toEqual(sorted(`${values} ${types}`));
  });

  it('has its values listed in the manual', () => {
    const rows = read('docs/library.md')
      .split('\n')
      .filter((line) => line.startsWith(`| \`${name}\``));
    const listed = rows.map((row) => row.split('|')[2].replace(/[`,]/g, ' ')).join(' ');

    expect(sorted(listed)).toEqual(sorted(values));
  });
});
