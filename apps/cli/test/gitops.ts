import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { scratchFolder } from '@keelguard/testkit/vitest';
import { expect } from 'vitest';
import { PATH } from './renderers.js';
import { keelguard, root } from './support.js';

export const ORIGIN = 'https://git.example/this.git';

/** A folder that passes for a clone of ORIGIN. */
export const repository = (files) =>
  scratchFolder({ '.git/config': `[remote "origin"]\n\turl = ${ORIGIN}\n`, ...files });

/** `found` has a line for each finding but unknown kinds: `error gitops/path spec.path ks.yaml:8`. */
export async function checkRepository(
  files,
  args = ['.'],
  { cwd = repository(files), env = { PATH }, input = '' } = {},
) {
  const result = await keelguard(['check', '-o', 'json', ...args], { cwd, env, input });
  const report = result.stdout ? JSON.parse(result.stdout) : { objects: [] };
  const findings = report.objects
    .flatMap((object) => object.findings.map((finding) => ({ file: object.file, ...finding })))
    .filter(({ rule }) => rule !== 'kubernetes/unknown-kind');
  const found = findings.map(({ severity, rule, field, file, line }) =>
    [severity, rule, field, line ? `${file}:${line}` : file].filter(Boolean).join(' '),
  );
  return { ...result, ...report, findings, found };
}

/** A repository that holds one folder of this one, at the same path. */
export function repositoryWith(folder) {
  const cwd = repository({});
  cpSync(join(root, folder), join(cwd, folder), { recursive: true });
  return cwd;
}

/** Replaces a text in a file, and tells where: `ks.yaml:8`. */
export function plant(cwd, file, right, wrong) {
  const text = readFileSync(join(cwd, file), 'utf8');
  expect(text).toContain(right);
  writeFileSync(
    join(cwd, file),
    text.replace(right, () => wrong),
  );
  return `${file}:${text.slice(0, text.indexOf(right)).split('\n').length}`;
}
