import { describe, expect, it } from 'vitest';
import { checkRepository, ORIGIN } from '../../test/gitops.js';
import { PATH, rendererPaths } from '../../test/renderers.js';

const ELEMENT = {
  name: 'My_Shop.Front',
  size: 1000000,
  list: ['a', 'b'],
  json: '["c"]',
  metadata: { labels: { env: 'prod' } },
};

/** An Application for each template. Its path, which is not there, shows what the template gave. */
async function outputsOf(templates, goTemplateOptions, env = { PATH }) {
  const generators = templates.map((path, index) => ({
    list: {
      elements: [ELEMENT],
      template: { metadata: { name: `a${index}` }, spec: { source: { path: `=${path}` } } },
    },
  }));
  const template = { spec: { source: { repoURL: ORIGIN }, destination: { name: 'in-cluster' } } };
  const spec = { goTemplate: true, goTemplateOptions, generators, template };
  const set = { apiVersion: 'argoproj.io/v1alpha1', kind: 'ApplicationSet', metadata: { name: 'all' }, spec };
  const { findings } = await checkRepository({ 'set.yaml': JSON.stringify(set, null, 1) }, ['.'], { env });
  const lines = JSON.stringify(set, null, 1).split('\n');
  return templates.map((path) => {
    const line = lines.findIndex((text) => text.endsWith(JSON.stringify(`=${path}`))) + 1;
    const own = findings.filter((finding) => finding.line === line);
    return own.map(({ rule, message }) => (rule === 'gitops/path' ? /"=(.*)"/.exec(message)[1] : message)).join('|');
  });
}

describe.runIf(PATH)("an ApplicationSet's Go templates", () => {
  it.each(Object.keys(rendererPaths ?? {}))("give what Argo CD's do, through %s", async (helm) => {
    const cases = [
      ['{{ normalize .name }}', 'my-shop.front'],
      ['{{ .name | slugify }}', 'my-shop-front'],
      ['{{ .name | slugify 9 | upper }}', 'MY-SHOP'],
      ['{{ cat (slugify 9 false (lower .name)) 1 }}', 'my-shop-f 1'],
      ['{{ .size }}', '1e+06'],
      ['{{ range $i, $e := .list }}{{ $i }}{{ . }}{{ $.metadata.labels.env }}{{ end }}', '0aprod1bprod'],
      ['{{ .no.such.key | default "other" }}', 'other'],
      ['<{{ index .metadata.labels "none" }}>', '<>'],
      ['{{ fromJson .json | first }} {{/* .a */}}{{- ".b}}" -}} ', 'c .b}}'],
      [
        '{{ .nmae }}',
        'the generators do not give the parameter ".nmae", so Argo CD writes "<no value>"; did you mean ".name"?',
      ],
      ['{{ fromJson .name | default "none" }}{{ (fromYaml "a: b").a }}', 'noneb'],
      ['{{ .name | fromYaml }}', 'the template fails: fromYaml expected YAML for a map'],
      ['{{ lowre .name }}', 'the template fails: function "lowre" not defined'],
      ['{{ .name | required "a" }}', 'the template fails: Argo CD has no function "required"'],
      ['{{ fail "stop here" }}', 'the template fails: stop here'],
    ];
    const outputs = await outputsOf(
      cases.map(([template]) => template),
      [],
      { PATH: rendererPaths[helm] },
    );
    expect(outputs).toEqual(cases.map(([, expected]) => expected));
  });

  it('fail on a missing key with missingkey=error, but only where it is reached', async () => {
    const cases = [
      ['{{ if hasKey . "no" }}{{ .no }}{{ else }}{{ dig "a" "b" "c" . }}{{ end }}', 'c'],
      ['{{ with .metadata }}{{ .labels.env | upper }}{{ end }}', 'PROD'],
      ['{{ (semver "1.2.3").Minor }}{{ $v := semver "4.5.6" }}{{ $v.Major }}', '24'],
      ['{{ .no | default "a" }}', 'the generators do not give the parameter ".no"'],
      [
        '{{ .metadata.labels.evn }}',
        'the generators do not give the parameter ".metadata.labels.evn"; did you mean ".metadata.labels.env"?',
      ],
    ];
    const outputs = await outputsOf(
      cases.map(([template]) => template),
      ['missingkey=error'],
    );
    expect(outputs).toEqual(cases.map(([, expected]) => expected));
  });
});
