// Gives rendered files their tracers.
import type { ManifestFile } from '../../manifest/file.js';
import type { Tracer } from '../../manifest/written.js';
import type { Builder, Built } from '../builds.js';
import { declaredIn } from '../declared.js';
import { type TracedChart, traceChart } from './chart.js';
import type { Reach } from './folder.js';
import { traceKustomization } from './kustomization.js';

/** Equal builds share a render, but not the places where their options are written. */
export function withTracing(builder: Builder, reach: Reach): Builder {
  return {
    compose: (files) => builder.compose(files),
    async kustomize(build) {
      const tracer = traceKustomization(build, reach);
      return traced(await builder.kustomize(build), (file) => boundTo(file, tracer));
    },
    helm: async (build) =>
      traced(await builder.helm(build), (file) => traceChart(build, templateOf(file, build), reach)),
  };
}

function traced(built: Built, tracerOf: (file: ManifestFile) => Tracer): Built {
  const files = built.files.map((file) => (file.renderedFrom ? { ...file, tracer: tracerOf(file) } : file));
  return { ...built, files };
}

/** Flux fills in variables after the build, even in a name. */
function boundTo(file: ManifestFile, tracer: Tracer): Tracer {
  return (object) => {
    const [only, ...more] = declaredIn(file);
    return tracer(only && more.length === 0 ? only.object : object);
  };
}

/** Undefined if the file does not tell. */
function templateOf({ path }: ManifestFile, { tree, chart }: TracedChart): string | undefined {
  const folder = tree.nameOf(chart).path;
  const inner = path.startsWith(`${folder}/`) ? path.slice(folder.length + 1) : path;
  return /^(?:charts\/[^/]+\/)*(?:templates|crds)\//.test(inner) ? inner : undefined;
}
