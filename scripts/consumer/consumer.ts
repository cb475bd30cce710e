// A user's program. check-package.ts compiles and runs it against the installed package.
import {
  check,
  defineRule,
  fieldPath,
  getInstance,
  parseSelector,
  type Report,
  required,
  setInstance,
  UserError,
  watchLabels,
} from 'keelguard';
import { ClusterError, connect, type SyncReport, sync, ValidatorStore } from 'keelguard/kube';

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

const marked = setInstance({ apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'a' } }, { app: 'shop' });

const { failed } = watchLabels(
  { podInvalidationLabels: 'bad' },
  { deployment: marked, pods: [{ metadata: { labels: { bad: '' } } }] },
);

async function deploy(): Promise<SyncReport> {
  const client = connect({ env: {} });
  // @ts-expect-error: a client is for `sync` and the store, and its requests are not public
  client.send;
  const { objects } = await new ValidatorStore(client, { source: 'shop' }).add(marked).apply();
  // @ts-expect-error: as above
  objects[0]?.action satisfies number;
  return sync(client, [marked], { source: 'shop', rules: [owner] });
}
const hasNoCluster: boolean = await deploy().then(
  () => false,
  (error) => error instanceof UserError && !(error instanceof ClusterError),
);

console.log(
  ...rules,
  parseSelector('tier in (web,db)').matches({ tier: 'web' }),
  getInstance(marked),
  hasNoCluster,
  failed,
);
