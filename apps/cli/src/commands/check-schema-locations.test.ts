import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { scratchFolder } from '@keelguard/testkit/vitest';
import { describe, expect, it } from 'vitest';
import { checkRepository, repository } from '../../test/gitops.js';
import { remoteEnvironment, serveFiles } from '../../test/remote.js';
import { manifest } from '../../test/support.js';

const API = 'toys.acme.example/v1';
const FILE = 'toys.acme.example/widget_v1.json';
const PUBLIC = 'datreeio/CRDs-catalog/main';
const WRONG_TYPE = 'error kubernetes/type spec.size w.yaml:5';
const schemaOf = (size: object = { type: 'integer' }, rest = {}) =>
  JSON.stringify({ type: 'object', properties: { spec: { type: 'object', properties: { size } }, ...rest } });
const [SCHEMA, LAX] = [schemaOf(), schemaOf({})];
const widget = (name = 'w', kind = 'Widget', api = API) => manifest(kind, name, 'spec: { size: big }\n', api);
const comment = (url) => `# yaml-language-server: $schema=${url}\n`;
const located = (location, files, ...args) =>
  checkRepository({ 'w.yaml': widget(), ...files }, ['w.yaml', '--schema-location', location, ...args]);

/** One server stands for schemas.example and for the public catalogue. */
async function online(served, files, { config = '', intercept = undefined } = {}) {
  const server = await serveFiles(served, intercept);
  const mirrors = ['https://schemas.example', 'https://raw.githubusercontent.com'].map(
    (url) => `  ${url}: ${server.url}\n`,
  );
  const cwd = repository({ 'keelguard.yaml': `mirrors:\n${mirrors.join('')}${config}`, ...files });
  const env = remoteEnvironment();
  return { server, check: (...args) => checkRepository({}, ['.', ...args], { cwd, env }) };
}

describe('a schema location', () => {
  it.each([
    ['s', `s/${FILE}`],
    ['s-json', `s-json/${FILE}`],
    ['s', 's/widget-toys-v1.json'],
    ['s/', 's/master-standalone/widget-toys-v1.json'],
    ['s', 's/v1.33.4-standalone-strict/widget-toys-v1.json'],
    ['s/{{.Group}}', 's/toys.acme.example/master-standalone-strict/widget-toys-v1.json'],
    ['s/{{ .Group }}/{{ .ResourceKind}}_{{.ResourceAPIVersion }}.json', `s/${FILE}`],
    ['{{ .ResourceKind }} {{- .KindSuffix }}.json', 'widget-toys-v1.json'],
    ['s/{{.ResourceKind}}.yaml', 's/widget.yaml'],
    ['one.json', 'one.json'],
  ])('%s serves %s', async (location, file) => {
    const { found } = await located(
      location,
      { [file]: SCHEMA },
      '--schema-location',
      'default',
      '--kubernetes-version',
      '1.33.4',
    );

    expect(found).toEqual([WRONG_TYPE]);
  });

  it.each([
    ['a byte order mark', `\uFEFF${SCHEMA}`],
    ['UTF-16', Buffer.from(`\uFEFF${SCHEMA}`, 'utf16le')],
    ['YAML', 'properties:\r\n  spec:\r\n    properties: { size: { type: integer } }\r\n'],
    ['a reference to a sibling', schemaOf({ $ref: '_definitions.json#/definitions/a~1b' })],
  ])('reads a file with %s', async (_, content) => {
    const definitions = JSON.stringify({ definitions: { 'a/b': { $ref: '#/definitions/c' }, c: { type: 'integer' } } });
    const { found } = await located('s', {
      [`s/${FILE}`]: content,
      's/toys.acme.example/_definitions.json': definitions,
    });

    expect(found).toEqual([WRONG_TYPE]);
  });

  const git = { type: 'object', required: ['url'], properties: { url: { type: 'string' } } };
  it.each([
    ['big', { type: ['boolean', 'integer'] }, 'error kubernetes/type spec.size'],
    ['big', { oneOf: [git, { type: 'array' }] }, 'error kubernetes/type spec.size'],
    ['{ url: 1 }', { oneOf: [{ type: 'string' }, git] }, 'error kubernetes/type spec.size.url'],
    ['{}', { anyOf: [{ type: 'string' }, git] }, 'error kubernetes/schema spec.size.url'],
    ['big', { anyOf: [{ type: 'string', enum: ['small'] }, git] }, 'warning kubernetes/catalogue-value spec.size'],
    ['{}', { anyOf: [git, { type: 'object', required: ['bucket'] }] }, 'warning kubernetes/catalogue-value spec.size'],
  ])('weighs %s among the alternatives %j', async (size, schema, finding) => {
    const files = { 'w.yaml': widget().replace('big', size), [`s/${FILE}`]: schemaOf(schema) };

    expect((await located('s', files)).found).toEqual([`${finding} w.yaml:5`]);
  });

  it('tells a misspelling in a bundled kind as the bundled catalogue does', async () => {
    const spec = { properties: { dnsNames: { type: 'array' } } };
    const { found } = await located('s', {
      'w.yaml': manifest('Certificate', 'c', 'spec: { dnsName: a }\n', 'cert-manager.io/v1'),
      's/cert-manager.io/certificate_v1.json': JSON.stringify({ properties: { spec } }),
    });

    expect(found).toEqual(['error kubernetes/unknown-field spec.dnsName w.yaml:5']);
  });

  it("goes by the config's Kubernetes version", async () => {
    const files = { 'keelguard.yaml': 'kubernetesVersion: "1.33"', 's/v1.33.0-standalone/widget-toys-v1.json': SCHEMA };

    expect((await located('s', files)).found).toEqual([WRONG_TYPE]);
  });

  it("asks the flags in order, and then the config's, from its folder", async () => {
    const files = { 'w.yaml': widget(), 'c/k.yaml': 'schemas: [s]', [`c/s/${FILE}`]: SCHEMA, [`lax/${FILE}`]: LAX };
    const check = async (...args) => (await checkRepository(files, ['w.yaml', '--config', 'c/k.yaml', ...args])).found;

    expect(await check()).toEqual([WRONG_TYPE]);
    expect(await check('--schema-location', 'c', '--schema-location', 'lax')).toEqual([]);
  });

  it.each([
    ['s/{{.Kind}}.json', '', /^keelguard: --schema-location: the template has no variable "Kind"; /],
    ['s/{{.Group | lower}}.json', '', /cannot hold "{{.Group \| lower}}"/],
    ['s/{{.Group}.json', '', /cannot hold/],
    ['gone/{{.Group}}.json', '', /there is no folder "gone"/],
    ['ftp://schemas.example', '', /is no http/],
    ['', '', /is empty/],
    ['s', '{"type": "object",\n "properties": {]}', /widget_v1.json:2:\d+: /],
    ['s', '<html></html>', /widget_v1.json is no JSON schema/],
    ['s', '{"kind": "CustomResourceDefinition"}', /but a CRD; supply it with --crds/],
    ['s', schemaOf({ type: 'int' }), /widget_v1.json .*: properties.spec.properties.size.type is "int", but must be /],
    ['s', schemaOf({ anyOf: [{ required: 'a' }] }), /size.anyOf\[0\].required is "a", but must be a list of names/],
    ['s', schemaOf({ items: 'string' }), /size.items is "string", but must be a schema/],
  ])('refuses %s with the file %j', async (location, content, message) => {
    const { status, stderr } = await located(location, { [`s/${FILE}`]: content });

    expect([status, stderr]).toEqual([2, expect.stringMatching(message)]);
  });

  it('leaves a kind unchecked if its schema is empty', async () => {
    expect((await located('s', { [`s/${FILE}`]: '{}' })).summary).toMatchObject({ unchecked: 1 });
  });

  it("names the line of the config's", async () => {
    const { stderr } = await checkRepository({ 'w.yaml': widget(), 'keelguard.yaml': 'schemas:\n  - gone\n' });

    expect(stderr).toMatch(/keelguard.yaml:2:\d+: schemas: there is no folder "gone"/);
  });

  it.each([
    ['a built-in kind', manifest('ConfigMap', 'c'), 's/configmap_v1.json'],
    ['a kind that leads out', widget('w', '../widget'), 'widget_v1.json'],
    ['a group that leads out', widget('w', 'Widget', '../v1'), 'widget_v1.json'],
  ])('is not asked for %s', async (_, object, file) => {
    const files = { 'w.yaml': object, [file]: 'no schema', 's/a': '' };

    expect((await located('s/{{.Group}}/{{.ResourceKind}}_v1.json', files)).stderr).toBe('');
    expect((await located('s/{{.ResourceKind}}_v1.json', files)).stderr).toBe('');
  });

  it('counts once inside the input, and hides no manifest', async () => {
    const json = JSON.stringify({ apiVersion: API, kind: 'Widget', metadata: { name: 'j' }, spec: { size: 'big' } });
    const files = { [`s/${FILE}`]: SCHEMA, 's/b.example/b_v1.json': SCHEMA, 's/w.json': json };
    const { found, skipped } = await checkRepository(files, ['.', '--schema-location', 's']);

    expect(found).toEqual(['error kubernetes/type spec.size s/w.json:1']);
    expect(skipped).toEqual([{ file: 's', reason: 'schema location' }]);
  });
});

describe('a downloaded schema', () => {
  it('is fetched only with --allow-remote, with what it refers to, and then comes from the cache', async () => {
    const served = { [`s/${FILE}`]: schemaOf({ $ref: '../size.json' }), 's/size.json': '{"type": "integer"}' };
    const files = { 'w.yaml': widget(), 'x.yaml': `${widget('g', 'Gadget')}---\n${widget('h', 'Gadget')}` };
    const { server, check } = await online(served, files, { config: 'schemas: [https://schemas.example/s]' });

    expect((await check()).summary).toMatchObject({ unchecked: 3, notFetched: 2 });
    expect(server.requests).toEqual([]);
    const first = await check('--allow-remote');
    expect([first.found, first.summary.notFetched]).toEqual([[WRONG_TYPE], 0]);
    expect(server.requests.filter((path) => !path.startsWith('/s/'))).toEqual([]);
    server.stop();
    expect((await check()).stdout).toBe(first.stdout);
  });

  it('is sought in the public catalogue only for a checked kind that has no CRD', async () => {
    const crd = manifest(
      'CustomResourceDefinition',
      'gadgets.toys.acme.example',
      'spec: { group: toys.acme.example, scope: Namespaced, names: { kind: Gadget, plural: gadgets }, versions: [{ name: v1, served: true, storage: true, schema: { openAPIV3Schema: { type: object, x-kubernetes-preserve-unknown-fields: true } } }] }\n',
      'apiextensions.k8s.io/v1',
    );
    const files = { 'w.yaml': widget(), 'x.yaml': [crd, widget('g', 'Gadget'), widget('s', 'Skipped')].join('---\n') };
    const { server, check } = await online({ [`${PUBLIC}/${FILE}`]: SCHEMA }, files);

    expect((await check('--skip', 'Skipped')).summary.notFetched).toBe(1);
    expect((await check('--skip', 'Skipped', '--allow-remote')).found).toEqual([WRONG_TYPE]);
    expect(server.requests).toEqual([`/${PUBLIC}/${FILE}`]);
  });

  it('comes from a folder under mirrors with no flag', async () => {
    const files = { 'w.yaml': widget(), [`.m/${FILE}`]: SCHEMA };
    const config = `mirrors: { "https://raw.githubusercontent.com/${PUBLIC}": .m }`;

    expect((await checkRepository({ ...files, 'keelguard.yaml': config })).found).toEqual([WRONG_TYPE]);
  });

  it.each([
    [503, '', /cannot download https:\/\/raw.*widget_v1.json.*503/],
    [200, 'Sign in', /widget_v1.json is no JSON schema/],
  ])('that is answered with %i %s is a finding of its own objects', async (status, body, message) => {
    const intercept = (request, response) => request.url.includes('widget') && !!response.writeHead(status).end(body);
    const { check } = await online({}, { 'w.yaml': widget(), 'g.yaml': widget('g', 'Gadget') }, { intercept });
    const { found, findings } = await check('--allow-remote');

    expect(found).toEqual(['warning input/download-failed kind w.yaml:2']);
    expect(findings[0].message).toMatch(message);
  });

  it('still judges from the cache when its server is down', async () => {
    const { server, check } = await online({ [`${PUBLIC}/${FILE}`]: SCHEMA }, { 'w.yaml': widget() });
    await check('--allow-remote');
    server.stop();

    expect((await check('--allow-remote')).found.sort()).toEqual([
      WRONG_TYPE,
      'warning input/download-failed kind w.yaml:2',
    ]);
  });

  it('cannot refer to a local file', async () => {
    const local = join(scratchFolder({ 'size.json': '{"type": "integer"}' }), 'size.json');
    const { check } = await online(
      { [`${PUBLIC}/${FILE}`]: schemaOf({ $ref: `file://${local}` }) },
      { 'w.yaml': widget() },
    );

    expect((await check('--allow-remote')).findings).toMatchObject([
      { message: expect.stringContaining('cannot name a local file') },
    ]);
  });
});

describe('a yaml-language-server comment', () => {
  const fieldsAtFault = ({ findings }) => findings.map(({ field }) => field);
  const naming = (name) => comment(`https://schemas.example/${name}`);
  const withSchema = (name, schema, files) =>
    checkRepository({
      'keelguard.yaml': 'mirrors: { "https://schemas.example": .s }',
      [`.s/${name}`]: schema,
      ...files,
    });

  it('wins over the public catalogue, also for what Kustomize renders', async () => {
    const files = {
      'kustomization.yaml': `${comment('https://schemas.example/kustomization')}resources: [.base]\nnamePrefix: a-\n`,
      '.base/kustomization.yaml': 'resources: [w.yaml]',
      '.base/w.yaml': `${comment(`https://schemas.example/${FILE}`)}---\n${widget()}`,
    };
    const { server, check } = await online({ [FILE]: SCHEMA, [`${PUBLIC}/${FILE}`]: LAX }, files);

    expect(fieldsAtFault(await check('--allow-remote'))).toEqual(['spec.size']);
    expect(server.requests).toEqual([`/${FILE}`]);
  });

  it.each([
    ['widget-toys-v1.json', SCHEMA, true],
    ['widget.schema.json', SCHEMA, true],
    ['schema.json', SCHEMA, true],
    ['gadget_v1.json', SCHEMA, false],
    ['widget_v2.json', SCHEMA, false],
    ['other.example/widget_v1.json', SCHEMA, false],
    ['schema.json', schemaOf(undefined, { kind: { const: 'Gadget' } }), false],
    ['widget.json', JSON.stringify({ properties: { resources: { type: 'array' } } }), false],
  ])('that names %s with %s is used: %s', async (name, schema, isUsed) => {
    const { summary } = await withSchema(name, schema, { 'w.yaml': naming(name) + widget() });

    expect(summary).toMatchObject(isUsed ? { errors: 1 } : { errors: 0, unchecked: 1 });
  });

  it('lends other objects only a schema that names their kind', async () => {
    const check = async (name) =>
      (await withSchema(name, SCHEMA, { 'w.yaml': naming(name) + widget(), 'x.yaml': widget('x') })).summary;

    expect([(await check('widget_v1.json')).errors, (await check('small.json')).errors]).toEqual([2, 0]);
  });

  it("passes over a HelmRelease's schema that has one chart's values", async () => {
    const values = { properties: { size: { type: 'integer' } } };
    const schema = JSON.stringify({ properties: { spec: { properties: { values } } } });
    const release = manifest('HelmRelease', 'r', 'spec: { values: { size: big } }\n', 'helm.acme.example/v2');
    const name = 'helmrelease-helm-v2.schema.json';

    expect((await withSchema(name, schema, { 'r.yaml': naming(name) + release })).found).toEqual([]);
  });

  it.each([
    ['a relative path', () => `.s/${FILE}`],
    ['an absolute path', (cwd) => join(cwd, '.s', FILE)],
    ['a file URL', (cwd) => `file://${join(cwd, '.s', FILE)}`],
    ["a way out of a mirror's folder", () => `https://schemas.example/..%2F.s/${FILE}`],
  ])('cannot name a local file by %s', async (_, referenceIn) => {
    const config = 'mirrors: { "https://schemas.example": .m }';
    const cwd = repository({ [`.s/${FILE}`]: SCHEMA, '.m/a': '', 'keelguard.yaml': config });
    writeFileSync(join(cwd, 'w.yaml'), comment(referenceIn(cwd)) + widget());

    expect((await checkRepository({}, ['.'], { cwd })).summary).toMatchObject({ errors: 0, unchecked: 1 });
  });
});
