// A user's program. check-package.ts compiles and runs it against the installed package.
import { check, defineRule, fieldPath, parseSelector, type Report, required } from 'keelguard';

const owner = defineRule<{ metadata?: { labels?: Record<string, string> } }>({
  id: 'team/owner',
  severity: 'warning',
  description: 'An object has no owner.',
  remedy: 'Add the label.',
  checks: [{ group: '*', kind: '*' }],
  check: ({ metadata }) => (metadata?.labels?.owner ? [] : [required(fieldPath('metadata', 'labels'), 'no owner')]),
});

const report: Report = check('{ apiVersion: v1, kind: ConfigMap, metadata: { name: a }, date: {} }', {
  rules: [owner],
});
const rules: string[] = report.objects.flatMap(({ findings }) => findings.map(({ rule }) => rule));

// @ts-expect-error: this fails to compile if the types have decayed to `any`
report.summary.errors satisfies string;

console.log(...rules, parseSelector('tier in (web,db)').matches({ tier: 'web' }));
