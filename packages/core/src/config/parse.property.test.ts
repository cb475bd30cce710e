import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { expectClear, resultOrRefusal } from '../../test/clear-errors.js';
import { generated } from '../../test/generators/choices.js';
import { damagedText, damagedValue } from '../../test/generators/damage.js';
import { holds } from '../../test/property.js';
import { configMapText } from '../../test/support.js';
import { Source } from '../manifest/source.js';
import { renderStream } from '../manifest/stream.js';
import { stringifyJson } from '../object/stringify.js';
import { check } from '../workflows/check/check-text.js';
import { parseConfig } from './parse.js';

const match = { kinds: ['ConfigMap', '*.apps'], namespaces: ['sh*'], names: ['*'], selector: '!legacy' };
const CONFIG = {
  apiVersion: 'keelguard.dev/v1alpha1',
  kind: 'Config',
  kubernetesVersion: '1.33',
  ignorePaths: ['**/testdata/**', '{a,b}/[c-e]?.yaml'],
  sets: ['clusters/*'],
  vars: { DOMAIN: 'example.com', COUNT: 1.5 },
  rules: { 'references/*': 'error', 'kubernetes/name': 'warning' },
  labels: {
    require: [{ match, selector: 'team,tier in (web,db)' }],
    stamp: [{ match, app: 'shop', method: 'annotation+label', key: 'example.com/app', installationId: 'west' }],
  },
  exceptions: [{ rule: 'labels/*', match: { ...match, paths: ['old/**'] }, reason: 'Later', expires: '2027-03-31' }],
};
const YAML_PIECES = [': ', '\n', '  ', '- ', '? ', '&a ', '*a', '<<: ', '!!int ', '\n---\n', '\n...\n', '|', '~'];
const GLOB_PIECES = [...'*?/.[]{}()|,!+@^$\\-', '**', '..', '[[:alpha:]]', '[[:', '{1..9}', '{a..', '+(', '!(', '(?'];
const FILE = {
  file: `clusters/west/${'a'.repeat(40)}.yaml`,
  text: configMapText('a', `  namespace: shop\ndata: {a: "\${DOMAIN}"}`),
};

/** A config that loads must also work. */
function expectUsable(text) {
  const { refusal } = resultOrRefusal(() => parseConfig(new Source('keelguard.yaml', text)));
  if (refusal) return void expect(refusal).toMatch(/^keelguard\.yaml:\d+:\d+: /);

  const { result } = resultOrRefusal(() => check(FILE, { config: text, now: new Date(0) }));
  for (const { message } of result?.objects.flatMap(({ findings }) => findings) ?? []) expectClear(message);
}

describe('a config works, or is refused with a place', () => {
  it('unchanged', () => {
    expect(check(FILE, { config: CONFIG }).objects).toMatchObject([{ findings: [{ rule: 'labels/required' }] }]);
  });

  it('with any value in any place', () => {
    holds(
      fc.property(
        generated((random) => stringifyJson(damagedValue(random, CONFIG))),
        expectUsable,
      ),
      700,
    );
  });

  it('with damaged text', () => {
    holds(
      fc.property(
        generated((random) => damagedText(random, renderStream([CONFIG]), YAML_PIECES)),
        expectUsable,
      ),
      500,
    );
  });

  it('with any glob', () => {
    const configs = generated(({ pick, upTo }) => {
      const globs = [upTo(8, () => pick([...GLOB_PIECES, 'a', 'clusters'])).join('')];
      const exceptions = [{ rule: '*', match: { paths: globs }, reason: 'Later' }];
      return JSON.stringify({
        labels: CONFIG.labels,
        ...pick([{ ignorePaths: globs }, { sets: globs }, { exceptions }]),
      });
    });
    holds(fc.property(configs, expectUsable), 500);
  });
});
