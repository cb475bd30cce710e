import { describe, expect, it } from 'vitest';
import { respond } from './response.js';
import { asWarning, finalFindings } from './verdict.js';

const id = { group: '', kind: 'ConfigMap', namespace: 'shop', name: 'a' };
const write = { id, object: { apiVersion: 'v1', kind: 'ConfigMap' } };
const finding = (message, severity = 'warning') => ({ rule: 'a/b', field: [], message, severity });
/** Each is that many code points long as a warning, and nearly twice that in UTF-16. */
const many = (count, length) =>
  Array.from({ length: count }, (_, index) => finding(String(index).padEnd(6, '-') + '🚢'.repeat(length - 31)));
const warningsOf = (findings, { webhook = 'validate', warnOnly = false } = {}) =>
  respond(webhook, { uid: 'u', write }, { findings: finalFindings(findings, write, { warnOnly }) }).response.warnings;
const lengthOf = (warnings) => [...warnings.join('')].length;

describe('the warnings of an answer', () => {
  it('are whole while they fit, counted in code points and each text once', () => {
    const warnings = warningsOf([...many(3, 1024), ...many(3, 1024)]);

    expect(warnings.map((warning) => lengthOf([warning]))).toEqual([1024, 1024, 1024]);
  });

  it('are shortened before any is left out', () => {
    expect(warningsOf(many(4, 1024))).toEqual(Array(4).fill(expect.stringMatching(/^.{252}🚢\.\.\.$/u)));
  });

  it('count one that differs from another only in what was cut', () => {
    const alike = ['a', 'b'].map((end) => finding('x'.repeat(2000) + end));

    expect(warningsOf(alike)).toEqual([expect.stringContaining('xxx...'), expect.stringContaining('1 more warning ')]);
  });

  it.each([40, 100, 300])('of both webhooks leave room for the server, at %i characters each', (length) => {
    const answers = ['mutate', 'validate'].map((webhook) => warningsOf(many(500, length), { webhook }));

    expect(lengthOf(answers.flat())).toBeLessThanOrEqual(4096 - 512);
    expect(answers.map((warnings) => warnings.at(-1))).toEqual([
      `Keelguard left out ${501 - answers[0].length} more warnings about the changes to ConfigMap shop/a`,
      `Keelguard left out ${501 - answers[1].length} more warnings about ConfigMap shop/a`,
    ]);
  });

  it('start with what would be refused, and then what is excused, even beyond the cap on findings', () => {
    const findings = [asWarning(finding('excused', 'error')), ...many(10_000, 40), finding('refused', 'error')];

    const warnings = warningsOf(findings, { warnOnly: true });

    expect(warnings.slice(0, 2)).toEqual(['[a/b] refused (ConfigMap shop/a)', '[a/b] excused (ConfigMap shop/a)']);
    expect(warnings.at(-1)).toContain('left out over ');
  });
});
