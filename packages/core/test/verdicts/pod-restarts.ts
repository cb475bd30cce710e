import { as, below, container, pod, podWith, template } from '../pods.js';

const gates = { ContainerRestartRules: true };
const init = (fields) => pod({ initContainers: [container({ name: 'init', ...fields })] });
const rule = (fields) => ({ action: 'Restart', exitCodes: { operator: 'In', values: [1] }, ...fields });
const ruled = (...restartPolicyRules) => ({ restartPolicy: 'Never', restartPolicyRules });
const onCodes = (count) => rule({ exitCodes: { operator: 'NotIn', values: [...Array(count).keys()] } });
const restartsAll = rule({ action: 'RestartAllContainers' });
const sidecar = { restartPolicy: 'Always' };
const resizing = { resizePolicy: [{ resourceName: 'cpu', restartPolicy: 'RestartContainer' }] };
const MAIN = 'containers spec.containers[0].';
const INIT = 'containers spec.initContainers[0].';

export const rows = [
  {
    name: "a container's policy and rules",
    since: 34,
    gates,
    build: podWith,
    accepts: [
      ...as('restartPolicy', 'Always', 'OnFailure', 'Never'),
      { restartPolicyRules: [] },
      ruled(...Array(20).fill(rule())),
      ruled(onCodes(255), onCodes(0), rule({ exitCodes: { operator: 'In', values: [-1, 0, 256] } })),
    ],
    refuses: below(MAIN, {
      restartPolicy: [...as('restartPolicy', '', 'never'), { restartPolicyRules: [rule()] }],
      restartPolicyRules: [ruled(...Array(21).fill(rule()))],
      'restartPolicyRules[0].action': as('action', '', 'Ignore').map((fields) => ruled(rule(fields))),
      'restartPolicyRules[0].exitCodes': [ruled({ action: 'Restart' })],
      'restartPolicyRules[0].exitCodes.operator': as('exitCodes', {}, { operator: 'Is' }).map((fields) =>
        ruled(rule(fields)),
      ),
      'restartPolicyRules[0].exitCodes.values': [ruled(onCodes(256))],
    }),
  },
  {
    name: "an init container's policy and rules",
    since: 34,
    gates,
    build: init,
    accepts: [{ restartPolicy: 'OnFailure' }, ruled(rule()), { ...sidecar, restartPolicyRules: [] }],
    refuses: {
      [`${INIT}restartPolicy`]: as('restartPolicy', ''),
      [`${INIT}restartPolicyRules[0].exitCodes`]: [ruled({ action: 'Restart' })],
      'probes spec.initContainers[0].startupProbe': [{ restartPolicy: 'Never', startupProbe: { grpc: { port: 1 } } }],
    },
  },
  {
    name: "an init container's rules without a policy, unread",
    since: 34,
    until: 34,
    gates,
    build: init,
    accepts: as('restartPolicyRules', [{}], [restartsAll]),
  },
  {
    name: "an init container's rules without a policy",
    since: 35,
    build: init,
    refuses: { [`${INIT}restartPolicy`]: as('restartPolicyRules', [rule()]) },
  },
  {
    name: 'policies and rules that are dropped',
    since: 34,
    until: 34,
    build: ([main, first]) => podWith(main, { initContainers: [container({ name: 'init', ...first })] }),
    drops: {
      'spec.containers[0].restartPolicy': [[sidecar]],
      'spec.containers[0].restartPolicy, spec.containers[0].restartPolicyRules': [[ruled({})]],
      'spec.initContainers[0].restartPolicy': [[{}, { restartPolicy: 'x' }]],
      'spec.initContainers[0].restartPolicyRules': [[{}, { ...ruled({}), ...sidecar }]],
    },
  },
  {
    name: 'a restart of all containers, refused',
    since: 34,
    until: 35,
    gates,
    build: ([build, fields]) => (build === 'init' ? init : podWith)(fields),
    refuses: {
      [`${MAIN}restartPolicyRules[0].action`]: [['main', ruled(restartsAll)]],
      [`${INIT}restartPolicyRules[0].action`]: [['init', ruled(restartsAll)]],
      [`${INIT}restartPolicyRules`]: [['init', { ...ruled(rule()), ...sidecar }]],
    },
  },
  {
    name: 'a restart of all containers',
    since: 36,
    build: (fields) => podWith(fields, { initContainers: [container({ name: 'init', ...fields })] }),
    accepts: [ruled(restartsAll), { ...ruled(rule(), restartsAll), ...sidecar }],
    refuses: {
      [`${MAIN}restartPolicyRules[0].exitCodes, ${INIT}restartPolicyRules[0].exitCodes`]: [
        { ...ruled({ action: 'RestartAllContainers' }), ...sidecar },
      ],
    },
  },
  { name: "an init container's restart for a resize, taken", until: 35, build: init, accepts: [resizing] },
  {
    name: "an init container's restart for a resize",
    since: 36,
    build: init,
    accepts: [{ ...resizing, ...sidecar }, { resizePolicy: [{ resourceName: 'cpu', restartPolicy: 'NotRequired' }] }],
    refuses: {
      'resources spec.initContainers[0].resizePolicy[0].restartPolicy': [
        resizing,
        { ...resizing, restartPolicy: 'Never' },
      ],
    },
  },
  {
    name: "an init container's resize policy, before it could have one",
    until: 32,
    gates: { InPlacePodVerticalScaling: true },
    build: (fields) => template(init(fields).spec),
    refuses: { 'resources template.spec.initContainers[0].resizePolicy': [resizing] },
  },
];
