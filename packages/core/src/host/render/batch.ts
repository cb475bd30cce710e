// Renders requests side by side, and a chart again if the CRDs that came out give it more APIs to see.
import { realpathSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { relative } from 'node:path';
import pLimit from 'p-limit';
import type { ManifestFile, ServedApi } from '../../manifest/file.js';
import { UserError } from '../../object/user-error.js';
import { ChartApis } from './chart-apis.js';
import { RenderFailure } from './failure.js';
import { renderChart, showCrds } from './helm.js';
import { buildKustomization } from './kustomize.js';
import {
  markerFileOf,
  type Rendered,
  type RenderRequest,
  type RenderRoot,
  type RenderTarget,
  renderedFile,
  type Workspace,
} from './request.js';
import { type Runner, withRunner } from './runner.js';

const MAX_AT_ONCE = 4;
/** Charts that define CRDs by what they see of each other's might never settle. */
const MAX_ROUNDS = 5;
const CRDS_FOLDER = /^(?:charts[/\\][^/\\]+[/\\])*crds[/\\]/;

export interface BatchOptions {
  workspace: Workspace;
  target: RenderTarget;
  atHand: readonly ManifestFile[];
  allowRemote?: boolean;
  /** Called as each render starts, counting from 1. */
  onRender?(number: number, total: number): void;
}

/** @throws UserError */
export function renderBatch(requests: readonly RenderRequest[], options: BatchOptions): Promise<Rendered[]> {
  const apis = requests.some(({ kind }) => kind === 'chart')
    ? new ChartApis(options.target, options.atHand)
    : undefined;
  const limit = pLimit(Math.min(availableParallelism(), MAX_AT_ONCE));
  return withRunner(options.workspace, async (runner) => {
    const results = new Map<RenderRequest, Rendered>();
    const seen = new Map<RenderRequest, readonly ServedApi[]>();
    for (let round = 1; round <= MAX_ROUNDS; round++) {
      const due = requests.filter((request) => {
        const before = seen.get(request);
        seen.set(request, apis && request.kind === 'chart' ? apis.seenBy(request) : []);
        return JSON.stringify(before) !== JSON.stringify(seen.get(request));
      });
      const renders = due.map((request, index) =>
        limit(async () => {
          options.onRender?.(index + 1, due.length);
          const rendered = await renderOne(request, seen.get(request) ?? [], options, runner);
          results.set(request, rendered);
          if (apis) await noteCrds(apis, rendered, round === 1, runner);
        }),
      );
      // All end before one throws, so that no program outlives the folder that it reads.
      for (const render of await Promise.allSettled(renders)) if (render.status === 'rejected') throw render.reason;
    }
    return requests.flatMap((request) => results.get(request) ?? []);
  });
}

export function cannotRender(root: RenderRoot, { message }: UserError): UserError {
  return new UserError(`cannot render ${markerFileOf(root)}: ${message}`);
}

async function renderOne(
  request: RenderRequest,
  apis: readonly ServedApi[],
  { target, allowRemote, workspace }: BatchOptions,
  runner: Runner,
): Promise<Rendered> {
  try {
    if (request.kind === 'chart') {
      const { texts, dropsHook } = await renderChart(request, target.kubernetesVersion, apis, runner);
      return { request, dropsHook, files: [...texts].map(([name, text]) => renderedFile(request, name, text)) };
    }
    const homes = [workspace.cwd, workspace.root].map((folder) => realpathSync.native(folder));
    const text = await buildKustomization(request, { allowRemote, homes }, runner);
    return { request, files: text.trim() ? [renderedFile(request, request.marker, text)] : [] };
  } catch (error) {
    if (error instanceof RenderFailure)
      return { request, files: [{ ...renderedFile(request), problem: error.finding }] };
    throw error instanceof UserError ? cannotRender(request, error) : error;
  }
}

async function noteCrds(
  apis: ChartApis,
  { request, files }: Rendered,
  isFirst: boolean,
  runner: Runner,
): Promise<void> {
  apis.noteRender(request, files);
  if (request.kind !== 'chart') return;
  const { folder, marker } = request;
  if (!files.some(({ problem }) => problem)) {
    const isInCrdsFolder = ({ source }: ManifestFile): boolean => CRDS_FOLDER.test(relative(folder.file, source.file));
    apis.noteCrdsFolders(request, files.filter(isInCrdsFolder));
  } else if (isFirst) {
    // It may have failed for want of one of its own CRDs.
    apis.noteCrdsFolders(request, [renderedFile(request, marker, await showCrds(folder.real, runner))]);
  }
}
