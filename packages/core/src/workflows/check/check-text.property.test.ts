import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { expectClear, resultOrRefusal } from '../../../test/clear-errors.js';
import { generated } from '../../../test/generators/choices.js';
import { damagedText, damagedValue } from '../../../test/generators/damage.js';
import { relativeAt, sampleFor } from '../../../test/generators/samples.js';
import { manifestFiles } from '../../../test/manifest-texts.js';
import { holds } from '../../../test/property.js';
import { renderStream } from '../../manifest/stream.js';
import { stringifyJson } from '../../object/stringify.js';
import { check } from './check-text.js';

const YAML_PIECES = [
  ...': |\n|\n  |- |? |&a |*a|<<: |<<: *a|!!str |!!int |!!binary |!!map |!x |! |\n---\n|\n...\n|%YAML 1.1\n'.split('|'),
  ...['|', '|2-', '>+', ' #', '\\x', '\\U', '{{', '}}', '${', '0o', '0x', '.inf', '~', 'items: ', 'kind: List\n'],
];
const JSON_PIECES = ['{', '}', '[', ']', '"', ':', ',', '\\', '\\ud800', 'null', '1e999', '-', '"a":1,', '"items":'];
const BYTE_PIECES = ['\xEF\xBB\xBF', '\xFF\xFE', '\xFE\xFF', '\0', '\0\xD8', '\xC3', '\xF0\x9F', '\xED\xA0\x80'];

/** Every finding has words and a place in the file. */
function expectVerdict(input, options) {
  const { result, refusal } = resultOrRefusal(() => check(input, options));
  for (const { findings, status } of result?.objects ?? []) {
    expect(status === 'invalid').toBe(findings.some(({ severity }) => severity === 'error'));
    for (const { message, line, column } of findings) {
      expectClear(message);
      expect(Math.min(line, column)).toBeGreaterThan(0);
      expect(Math.max(line, column)).toBeLessThanOrEqual(input.length + 1);
    }
  }
  return refusal;
}

/** A fault in a manifest is a finding, so only a file with no document is refused. */
function expectRead(input) {
  const refusal = expectVerdict(input);
  if (refusal) expect(refusal).toContain('no YAML or JSON document');
}

function damagedObject(random, object) {
  const damaged = damagedValue(random, object, (path) => relativeAt(random, path));
  return random.oneIn(2) ? damagedObject(random, damaged) : damaged;
}

const versionFor = ({ below }) => `1.${29 + below(6)}`;

describe('check gives findings or a clear error', () => {
  it.each([
    ['YAML', (object) => renderStream([object]), YAML_PIECES],
    ['JSON', stringifyJson, JSON_PIECES],
  ])('on damaged %s', (_, write, pieces) => {
    const texts = generated((random) => {
      const { object } = sampleFor(random);
      const list = { apiVersion: 'v1', kind: 'List', items: [object] };
      return damagedText(random, write(random.pick([object, object, list])), pieces);
    });
    holds(fc.property(texts, expectRead), 500);
  });

  it('on any run of the signs of YAML', () => {
    const texts = generated((random) => random.upTo(6, () => damagedText(random, 'a', YAML_PIECES)).join(''));
    holds(
      fc.property(texts, (text) => expectRead(`apiVersion: v1\nkind: ConfigMap\n${text}`)),
      1000,
    );
  });

  it('on damaged files in every style and encoding', () => {
    const files = fc.noShrink(manifestFiles).chain(({ bytes }) =>
      generated((random) => {
        const pieces = random.pick([YAML_PIECES, BYTE_PIECES]);
        return Buffer.from(damagedText(random, bytes.toString('latin1'), pieces), 'latin1');
      }),
    );
    holds(fc.property(files, expectRead), 300);
  });

  it('on changed objects of every kind', () => {
    const cases = generated((random) => {
      const { object, crd } = sampleFor(random);
      return [
        stringifyJson(damagedObject(random, object)),
        { crds: crd && stringifyJson(crd), kubernetesVersion: versionFor(random) },
      ];
    });
    holds(
      fc.property(cases, ([text, options]) => void expectVerdict(text, options)),
      1000,
    );
  });

  it('on updates from and to changed objects', () => {
    const cases = generated((random) => {
      const { object, old = object, crd } = sampleFor(random);
      const [text, existing] = [object, old].map((version) =>
        stringifyJson(random.oneIn(3) ? version : damagedObject(random, version)),
      );
      return [text, { existing, crds: crd && stringifyJson(crd), kubernetesVersion: versionFor(random) }];
    });
    holds(
      fc.property(cases, ([text, options]) => void expectVerdict(text, options)),
      500,
    );
  });

  it('on custom resources under changed CRDs', () => {
    const cases = generated((random) => {
      let sample = sampleFor(random);
      while (!sample.crd) sample = sampleFor(random);
      return [stringifyJson(sample.object), { crds: stringifyJson(damagedObject(random, sample.crd)) }];
    });
    holds(
      fc.property(cases, ([text, options]) => void expectVerdict(text, options)),
      300,
    );
  });
});
