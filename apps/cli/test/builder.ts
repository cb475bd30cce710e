import { realpathSync } from 'node:fs';
import { relative } from 'node:path';
import { declaredIn, writtenIn } from '@keelguard/core/delivery/declared';
import { DiskTree } from '@keelguard/core/host/disk-tree';
import { Downloads } from '@keelguard/core/host/download/downloads';
import { Builds } from '@keelguard/core/host/render/builder';
import { withRunner } from '@keelguard/core/host/render/runner';
import { scratchFolder } from '@keelguard/testkit/vitest';

/** Lends `work` a Builder and a tree of the files. `written` gives the first document of one of them. */
export function withBuilder(files, PATH, work) {
  const cwd = realpathSync.native(scratchFolder(files));
  const progress = [];
  const context = { cwd, root: cwd, env: { PATH }, mirrors: new Map() };
  const options = { ...context, downloads: new Downloads(context), onRender: (number) => progress.push(number) };
  const tree = new DiskTree(cwd, options);
  const written = (path) => writtenIn(tree.read(path))[0];
  return withRunner(options, (runner) => {
    const builder = new Builds(options, runner).builderFor({ kubernetesVersion: '1.34' }, []);
    const told = async (building) => summaryOf(await building, cwd);
    return work({
      cwd,
      tree,
      written,
      progress,
      compose: builder.compose,
      kustomize: (build) => told(builder.kustomize({ tree, ...build })),
      helm: (build) =>
        told(builder.helm({ tree, chart: 'c', release: 'r', namespace: 'ns', mode: 'template', values: [], ...build })),
    });
  });
}

/** `seen` has a line for each object, and `failed` one for each failure: `certain kustomization.yaml:2`. */
function summaryOf({ files, inputs, failures }, cwd) {
  const declared = files.flatMap(declaredIn);
  const lineOf = ({ document: { source, start }, offset }) =>
    `${source.file}:${source.positionAt(start + offset).line}`;
  return {
    files,
    objects: declared.map(({ object }) => object),
    seen: declared.map(({ file, id }) => `${file.path} ${id.name}`),
    inputs: inputs.map((real) => relative(cwd, real)).sort(),
    failures,
    failed: failures.map(({ isCertain, place, refusedValue }) =>
      [isCertain ? 'certain' : 'unsure', refusedValue?.join('.'), place && lineOf(place)].filter(Boolean).join(' '),
    ),
    messages: failures.map(({ message }) => message).join('\n'),
  };
}
