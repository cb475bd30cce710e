import { defineRule, invalid } from 'keelguard';

const INGRESS = { group: 'networking.k8s.io', kind: 'Ingress' };

// A rule also gets objects that fail their schema.
const listOf = (value) => (Array.isArray(value) ? value : []);

const hostsOf = ({ spec }) =>
  listOf(spec?.rules)
    .map((rule, index) => ({ host: rule?.host, field: ['spec', 'rules', index, 'host'] }))
    .filter(({ host }) => typeof host === 'string');

export default [
  defineRule({
    id: 'team/own-domain',
    severity: 'error',
    description: 'An Ingress has a host outside our domain.',
    remedy: 'Use a name under example.com.',
    checks: [INGRESS],
    check: (ingress) =>
      hostsOf(ingress)
        .filter(({ host }) => !`.${host}`.endsWith('.example.com'))
        .map(({ host, field }) => invalid(field, `${host} is not under example.com`)),
  }),
  defineRule({
    id: 'team/one-ingress-per-host',
    severity: 'error',
    description: 'Two Ingresses serve one host.',
    remedy: 'Choose another host, or merge the two.',
    checks: [INGRESS],
    claims: (ingress) => hostsOf(ingress).map(({ host, field }) => ({ key: host, field })),
  }),
];
