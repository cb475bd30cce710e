// Each policy mutates an object twice: in Keelguard, and in the real API server. All are created at once, and select by label.
import { describeCluster, programsForTests, waitUntil } from '@keelguard/testkit/vitest';
import { beforeAll, expect, it } from 'vitest';
import { inMetadata, mutatingPolicy } from '../../../../test/mutating.js';
import { AROUND, CASES } from '../../../../test/mutating-cases.js';
import { configMap, testRule, widget } from '../../../../test/support.js';
import { canonicalJson } from '../../../object/json.js';
import { pluralOf } from '../../../release/plural.js';
import { releaseOf } from '../../../release/release.js';
import { check } from '../../../workflows/check/check-text.js';
import { asSentJson } from '../as-sent.js';

const CLUSTER_SCOPED = /^(Namespace|CustomResourceDefinition|MutatingAdmission.*)$/;
const SERVER_FIELDS = ['uid', 'creationTimestamp', 'managedFields', 'generation', 'resourceVersion'];

function labelled(object, name) {
  const metadata = { namespace: 'default', ...object.metadata, labels: { case: name } };
  return { ...object, metadata: metadata.name ? { ...metadata, name } : metadata };
}

function selecting(label, name, mutations, parts = {}) {
  const matchResources = { ...parts.binding?.matchResources, objectSelector: { matchLabels: { case: label } } };
  return mutatingPolicy(name, mutations, { ...parts, binding: { ...parts.binding, matchResources } });
}

const cases = CASES.map(([behaviour, outcome, object, mutations, parts, { old, other } = {}], index) => {
  const name = `case-${index}`;
  return {
    behaviour,
    outcome,
    object: labelled(object, name),
    old: old && labelled(old, name),
    policies: [...selecting(name, name, mutations, parts), ...(other ? selecting(name, `${name}-other`, other) : [])],
  };
});

/** Without what the server and its default plugins add to any object. */
function comparable({ status: _, ...whole }) {
  const object = structuredClone(whole);
  for (const field of SERVER_FIELDS) delete object.metadata[field];
  const drop = (parent, field, isAdded) => {
    parent[field] = parent[field]?.filter((item) => !isAdded(item)) ?? [];
  };
  drop(object.metadata, 'finalizers', (name) => name.startsWith('kubernetes.io/'));
  if (object.kind !== 'Pod') return object;
  drop(object.spec, 'tolerations', ({ key }) => key.startsWith('node.kubernetes.io/'));
  const isToken = ({ name }) => name.startsWith('kube-api-access-');
  drop(object.spec, 'volumes', isToken);
  for (const container of [...object.spec.containers, ...(object.spec.initContainers ?? [])])
    drop(container, 'volumeMounts', isToken);
  for (const field of ['serviceAccountName', 'serviceAccount', 'priority', 'preemptionPolicy'])
    delete object.spec[field];
  return object;
}

// An older server has no v1beta1, and does not start if it is asked for it.
const isServed = Number((await programsForTests())?.version.split('.')[1]) >= 34;
const describeServed = isServed ? describeCluster : (name) => it.skip(name);

await describeServed(
  'a mutating policy',
  (cluster) => {
    async function send(object, { query = '', isUpdate = false } = {}) {
      const { apiVersion, kind, metadata } = object;
      const base = apiVersion.includes('/') ? `/apis/${apiVersion}` : `/api/${apiVersion}`;
      const path = `${base}${CLUSTER_SCOPED.test(kind) ? '' : `/namespaces/${metadata.namespace}`}/${pluralOf({ group: '', kind })}`;
      const [method, url, type] = isUpdate
        ? ['PATCH', `${path}/${metadata.name}`, 'application/apply-patch+yaml']
        : ['POST', path];
      const { status, body } = await cluster().api.request(
        method,
        `${url}?fieldManager=test${query}`,
        JSON.stringify(object),
        type,
      );
      return { status, body, object: status < 300 ? JSON.parse(body) : undefined };
    }
    const store = async (object, options) => {
      const answer = await send(object, options);
      expect(answer.object, answer.body).toBeDefined();
      return answer.object;
    };
    // Some patches make the server panic, and it then closes the connection.
    const tryOut = (object, isUpdate) =>
      send(object, { query: '&dryRun=All', isUpdate }).catch((error) => {
        if (error.code !== 'ECONNRESET') throw error;
        return { body: error.message };
      });

    beforeAll(async () => {
      for (const object of AROUND) await store(object);
      await Promise.all(cases.flatMap(({ policies }) => policies).map((object) => store(object)));
      const parts = {
        paramKind: { apiVersion: 'v1', kind: 'ConfigMap' },
        binding: { paramRef: { name: 'one', namespace: 'live', parameterNotFoundAction: 'Deny' } },
      };
      for (const object of selecting('last', 'last', inMetadata("labels: {'ready': 'yes'}"), parts))
        await store(object);
      for (const probe of [configMap('a'), widget({ size: 1 })])
        await waitUntil(async () => (await tryOut(labelled(probe, 'last'))).object?.metadata.labels.ready);
    }, 120_000);

    it.each(cases)('$behaviour', async ({ outcome, object, old, policies }) => {
      const release = releaseOf(cluster().version);
      const existing = old ? [...AROUND, await store(old, { isUpdate: true })] : AROUND;
      const judged = (given) => {
        const seen = [];
        const spy = testRule({
          id: 'test/spy',
          checks: [{ group: '*', kind: object.kind }],
          check(one) {
            seen.push(comparable(asSentJson(one, release)));
            return [];
          },
        });
        const { objects } = check(object, {
          policies: given,
          existing,
          rules: [spy],
          kubernetesVersion: cluster().version,
        });
        return { seen: seen[0], findings: objects.flatMap(({ findings }) => findings) };
      };
      const { seen, findings } = judged(policies);
      const answer = await tryOut(object, old !== undefined);

      const expected = Array.isArray(outcome) ? outcome[release.has(outcome[1]) ? 2 : 0] : outcome;
      expect(answer.object === undefined, answer.body).toBe(expected === 'refused');
      if (expected === 'refused') return expect(findings.map(({ severity }) => severity)).toContain('error');
      expect(findings).toEqual([]);
      expect(seen).toEqual(comparable(answer.object));
      expect(canonicalJson(seen) === canonicalJson(judged([]).seen)).toBe(expected === 'same');
    });
  },
  { featureGates: { MutatingAdmissionPolicy: true }, runtimeConfig: ['admissionregistration.k8s.io/v1beta1'] },
);
