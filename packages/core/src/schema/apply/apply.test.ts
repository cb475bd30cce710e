// What the server confirms of a manifest as the old version is in test/verdicts/apply.ts.
import { describe, expect, it } from 'vitest';
import { faultsOf, findingsOf, objectsSeen } from '../../../test/support.js';
import { jobOf, jobTemplateOf, templateOf, workload } from '../../../test/workloads.js';

const deployment = workload('Deployment');
const live = (object, metadata = {}) => ({ ...object, metadata: { ...object.metadata, uid: '1234', ...metadata } });
const manager = (operation, fieldsV1) => ({ manager: operation, operation, fieldsType: 'FieldsV1', fieldsV1 });
const withContainers = (...containers) =>
  deployment({ template: templateOf({ containers: containers.map((rest) => ({ image: 'nginx:1', ...rest })) }) });
const ownsContainer = (name) => ({
  'f:spec': { 'f:template': { 'f:spec': { 'f:containers': { [`k:{"name":"${name}"}`]: { '.': {}, 'f:name': {} } } } } },
});
const containersSeen = (object, old) =>
  objectsSeen(object, { existing: old })[0].spec.template.spec.containers.map(({ name }) => name);

describe('an old version from the cluster', () => {
  const stored = withContainers({ name: 'proxy' }, { name: 'web' }, { name: 'retired' });
  const managedFields = [manager('Update', ownsContainer('proxy')), manager('Apply', ownsContainer('retired'))];
  const lastApplied = JSON.stringify(withContainers({ name: 'web' }, { name: 'retired' }));

  it.each([
    { record: 'managedFields', metadata: { managedFields }, expected: ['proxy', 'web'] },
    {
      record: 'the annotation of client-side apply',
      metadata: { annotations: { 'kubectl.kubernetes.io/last-applied-configuration': lastApplied } },
      expected: ['proxy', 'web'],
    },
    { record: 'nothing', metadata: {}, expected: ['web'] },
    { record: 'two appliers', metadata: { managedFields: [managedFields[1], managedFields[1]] }, expected: ['web'] },
  ])('keeps what others set, if $record tells', ({ metadata, expected }) => {
    expect(containersSeen(withContainers({ name: 'web' }), live(stored, metadata))).toEqual(expected);
  });

  it("points at the manifest's own item, though a kept one comes before it", () => {
    expect(
      faultsOf(withContainers({ name: 'web', imagePullPolicy: 'Sometimes' }), {
        existing: live(stored, { managedFields }),
      }),
    ).toEqual(['kubernetes/containers spec.template.spec.containers[0].imagePullPolicy']);
  });

  it("takes a Job's generated selector and labels for no change", () => {
    const byUid = { 'batch.kubernetes.io/controller-uid': '1234' };
    const labels = { ...byUid, 'controller-uid': '1234', 'job-name': 'work', 'batch.kubernetes.io/job-name': 'work' };
    const existing = live(
      jobOf({ completions: 1, parallelism: 1, selector: { matchLabels: byUid }, template: jobTemplateOf({}, labels) }),
    );

    expect(faultsOf(jobOf({ parallelism: 2 }), { existing })).toEqual([]);
    expect(faultsOf(jobOf({ completions: 2 }), { existing })).toEqual(['kubernetes/immutable spec.completions']);
  });

  it('refuses an emptied struct, with no record, only if the update fails whether it stays or goes', () => {
    const probed = (probe) => withContainers({ name: 'web', livenessProbe: probe });
    const existing = live(probed({ tcpSocket: { port: 80 } }));

    expect(faultsOf(probed({ tcpSocket: {}, exec: { command: ['true'] } }), { existing })).toEqual([]);
    expect(faultsOf(probed({ tcpSocket: {} }), { existing })).toEqual([
      'kubernetes/probes spec.template.spec.containers[0].livenessProbe.tcpSocket.port',
    ]);
  });

  it('refuses another uid, and a new finalizer on an object that is being deleted', () => {
    const existing = live(deployment(), { deletionTimestamp: '2026-01-01T00:00:00Z' });

    expect(faultsOf(deployment({}, { uid: '5678', finalizers: ['a.b/c'] }), { existing })).toEqual([
      'kubernetes/immutable metadata.uid',
      'kubernetes/immutable metadata.finalizers',
    ]);
  });
});

describe('an old manifest', () => {
  const renamed = { selector: { matchLabels: { app: 'db' } }, template: templateOf({}, { app: 'db' }) };

  it('says where a fault comes from the existing object', () => {
    expect(findingsOf(deployment({ strategy: { type: 'Recreate' } }), { existing: deployment() })).toMatchObject([
      { field: 'spec.strategy.rollingUpdate', message: expect.stringContaining('keeps this from the existing object') },
    ]);
  });

  it.each([
    { case: 'could not have been stored', existing: deployment({ selector: { matchLabels: { app: 'webb' } } }) },
    { case: 'has a value of the wrong type', existing: deployment({ replicas: 'two' }) },
    {
      case: 'is of an object that sync may replace',
      existing: deployment(),
      annotations: { 'keelguard.dev/replace': 'enabled' },
    },
  ])('fixes nothing if it $case', ({ existing, annotations }) => {
    expect(faultsOf(deployment(renamed, { annotations }), { existing })).toEqual([]);
  });

  it('lets an integer overflow as the server does, with a warning', () => {
    expect(findingsOf(deployment({ replicas: 2 ** 32 + 1 }), { existing: deployment() })).toMatchObject([
      { rule: 'kubernetes/dubious', message: expect.stringContaining('would make 1 of it') },
    ]);
  });

  it('is otherwise held against the new one', () => {
    expect(findingsOf(deployment(renamed), { existing: deployment() })).toMatchObject([
      { rule: 'kubernetes/immutable', message: expect.stringContaining('was "web" and is now "db"') },
    ]);
  });
});
