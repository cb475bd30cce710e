// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these are Flux's placeholders
import { describe, expect, it } from 'vitest';
import { kustomization, service, source } from '../../test/flux.js';
import { serveCharts } from '../../test/remote.js';
import {
  application,
  CHARTS,
  checker,
  faultsIn,
  fromRepository,
  shopChart,
  WIDGET,
  WIDGET_CRD,
} from '../../test/remote-gitops.js';
import { PATH } from '../../test/renderers.js';

const REPOSITORY = source('HelmRepository', 'charts', `url: ${CHARTS}`);
const MEMORY = 'error kubernetes/format spec.containers[0].resources.limits[memory]';
const release = (memory) => fromRepository('shop', { rest: `values: { memory: "${memory}" }` });

async function piping() {
  const charts = await serveCharts([shopChart('1.0.0', { 'crds/widget.yaml': WIDGET_CRD })]);
  return { charts, ...checker({}, { [CHARTS]: charts.url }) };
}

describe.skipIf(!PATH)('releases on standard input', () => {
  it.each([
    ['a HelmRelease', release('512MB') + REPOSITORY, 16],
    [
      'an Application',
      application(
        'shop',
        `repoURL: ${CHARTS}\nchart: shop\ntargetRevision: 1.0.0\nhelm: { valuesObject: { memory: 512MB } }`,
      ),
      16,
    ],
  ])('renders the chart of %s, later from the cache', async (_, text, line) => {
    const { charts, pipe } = await piping();
    const first = await pipe(`${WIDGET}---\n${text}`, '--allow-remote');
    await charts.stop();

    expect(faultsIn(first)).toEqual(['error kubernetes/cel spec <stdin>:4', `${MEMORY} <stdin>:${line}`]);
    expect((await pipe(`${WIDGET}---\n${text}`)).stdout).toBe(first.stdout);
  });

  it("lets a variable in the values be, and judges the stream's own objects as they are", async () => {
    const { pipe } = await piping();
    const report = await pipe(`${service('${NAME}')}---\n${release('${MEMORY}')}${REPOSITORY}`, '--allow-remote');

    expect(faultsIn(report)).toEqual(['error kubernetes/name metadata.name <stdin>:3']);
  });

  it('follows nothing that needs the repository which the stream came from', async () => {
    const { pipe } = await piping();
    const report = await pipe(release('512MB') + kustomization('apps', './apps'), '--allow-remote');

    expect([report.found, report.objects.length]).toEqual([[], 2]);
  });
});
