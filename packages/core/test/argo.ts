import { realpathSync } from 'node:fs';
import { scratchFolder } from '@keelguard/testkit/vitest';
import { ARGO_TOOLS } from '../src/delivery/argo/index.js';
import { Inventory } from '../src/delivery/clusters/inventory.js';
import { declaredIn } from '../src/delivery/declared.js';
import { notAtHand } from '../src/delivery/remote.js';
import { DiskTree } from '../src/host/disk-tree.js';
import { formatPath } from '../src/object/field-path.js';

export const REPO = 'https://git.example/this.git';
export const CHARTS = 'https://charts.example';

/** `app.yaml:7`, for a place. */
export const lineOf = (place) =>
  place?.document.source.placeAt(place.document.start + place.offset).replace(/:\d+$/, '');

/** Follows the first object of `app.yaml`. With no `builder`, the builds are only noted. */
export async function followArgo(
  files,
  { builder = undefined, unknowns = undefined, isComplete = true, prepare = undefined } = {},
) {
  const top = realpathSync.native(scratchFolder(files));
  prepare?.(top);
  const home = new DiskTree(top, { cwd: top, root: top });
  const file = { ...home.read('app.yaml'), unknowns };
  const [deliverer] = declaredIn(file);
  const inventory = new Inventory([file]);
  const lookups = { find: inventory.find.bind(inventory), list: inventory.list.bind(inventory) };
  const [builds, addresses] = [[], []];
  const note = async (build) => {
    builds.push(build);
    return { files: [], inputs: [], failures: [] };
  };
  const open = async (address) => {
    addresses.push(address);
    return address.url === REPO ? { tree: home, path: '' } : { lack: notAtHand(address) };
  };
  const tool = ARGO_TOOLS.find(({ kind }) => kind === deliverer.id.kind);
  const surroundings = {
    ...lookups,
    home,
    open,
    variables: new Map(),
    builder: builder ?? { helm: note, kustomize: note },
  };
  const outcomes = await tool.follow(deliverer, surroundings);
  const findings = [
    ...outcomes.flatMap((one) => one.findings ?? []),
    ...(tool.inspect?.(deliverer, {
      ...lookups,
      isComplete,
      isFollowed: isComplete,
      hasOwnFolder: false,
      isAmongFirst: () => false,
    }) ?? []),
  ];
  const delivered = outcomes.flatMap((one) => one.files ?? []);
  const relative = (key) => outcomes.flatMap((one) => one[key] ?? []).map((real) => real.slice(top.length + 1));
  return {
    outcomes,
    builds,
    addresses,
    findings,
    found: findings.map(
      ({ rule, field, isUncertain, severity }) =>
        `${isUncertain || severity ? 'maybe ' : ''}${rule} ${formatPath(field)}`,
    ),
    files: delivered,
    objects: delivered.flatMap(declaredIn),
    names: delivered.flatMap(declaredIn).map(({ id }) => id.name),
    inputs: relative('inputs'),
    excluded: relative('excluded'),
  };
}

export const argoObject = (kind, spec, name = 'shop') =>
  `${JSON.stringify({ apiVersion: 'argoproj.io/v1alpha1', kind, metadata: { name, namespace: 'argocd' }, spec }, null, 1)}\n---\n`;

export const clusterSecret = (name, server, labels = {}) =>
  `${JSON.stringify({
    apiVersion: 'v1',
    kind: 'Secret',
    metadata: { name, labels: { 'argocd.argoproj.io/secret-type': 'cluster', ...labels } },
    stringData: { name },
    data: { server: btoa(server) },
  })}\n---\n`;
