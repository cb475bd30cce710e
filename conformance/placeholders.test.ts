// The value that a placeholder replaces is one that it may turn out to have, so a valid object must stay free of errors.
import { readdirSync, readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { toReport } from '../packages/core/src/report/json.js';
import { checkFiles } from '../packages/core/src/workflows/check/check-files.js';
import { toFiles, toInput } from '../packages/core/src/workflows/library-input.js';
import { data, linesOf } from './support.js';

const ROUNDS = 7;

/** Every seventh scalar, from the one at `first`. */
function withPlaceholders({ apiVersion, kind, ...rest }, first) {
  let count = 0;
  const replace = (_, value) => (typeof value === 'object' || count++ % ROUNDS !== first ? value : `\${V${count}}`);
  return { apiVersion, kind, ...JSON.parse(JSON.stringify(rest, replace)) };
}

it.each(['builtin', 'crd'])(
  'no placeholder makes an error of a valid object of the corpus "%s"',
  (part) => {
    const names = part === 'crd' ? readdirSync(data('corpus/crds')) : [];
    const crds = toFiles(
      names.map((name) => readFileSync(data(`corpus/crds/${name}`))),
      'crds',
    );
    const valid = linesOf(`corpus/${part}.jsonl`).filter(
      ({ valid, object }) => valid && object.kind !== 'CustomResourceDefinition',
    );
    const objects = valid.flatMap(({ object }) =>
      Array.from({ length: ROUNDS }, (_, first) => withPlaceholders(object, first)),
    );
    const input = toInput(objects, {});
    const unknowns = { isPlaceholder: (name) => /^V\d+$/.test(name) };
    const files = input.files.map((file, index) => ({ ...file, set: `${index}`, unknowns }));

    const report = toReport(checkFiles({ ...input, files, crds, kubernetesVersions: ['1.34'] }));

    const errors = report.objects.flatMap(({ kind, findings }) =>
      findings
        .filter(({ rule, severity }) => severity === 'error' && rule.startsWith('kubernetes/'))
        .map(({ field, message }) => `${kind} ${field}: ${message}`),
    );
    expect(report.objects).toHaveLength(objects.length);
    expect(errors).toEqual([]);
  },
  120_000,
);
