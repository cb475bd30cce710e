// The tracers of a chart or a kustomization that nothing delivers.
import { realpathSync } from 'node:fs';
import { parse, relative, sep } from 'node:path';
import { traceChart } from '../../delivery/trace/chart.js';
import { documentsOf, type Reach } from '../../delivery/trace/folder.js';
import { traceKustomization } from '../../delivery/trace/kustomization.js';
import type { ManifestFile } from '../../manifest/file.js';
import type { Tracer } from '../../manifest/written.js';
import { getOrCreate } from '../../object/maps.js';
import { DiskTree } from '../disk-tree.js';
import type { RenderRequest } from './request.js';

type Folders = { cwd: string; root: string };

/** All the renders of a run share one, so that a base is read once. */
const disks = new WeakMap<Folders, Map<string, DiskTree>>();
const tracers = new WeakMap<RenderRequest, (file: ManifestFile) => Tracer>();

export function tracerOf(request: RenderRequest, file: ManifestFile, folders: Folders, reach: Reach): Tracer {
  return getOrCreate(tracers, request, () => {
    const { real } = request.folder;
    const { root } = parse(real);
    const tree = getOrCreate(
      getOrCreate(disks, folders, () => new Map()),
      root,
      () => new DiskTree(realpathSync.native(root), folders),
    );
    const folder = withSlashes(relative(root, real));
    if (request.kind === 'kustomization') {
      const tracer = traceKustomization({ tree, folder }, reach);
      return () => tracer;
    }
    const values = request.values.flatMap((source) => documentsOf({ source, path: source.file, named: true }));
    const build = { tree, chart: folder, release: request.release, values };
    return ({ source }) => traceChart(build, withSlashes(relative(request.folder.file, source.file)), reach);
  })(file);
}

function withSlashes(path: string): string {
  return path.split(sep).join('/');
}
