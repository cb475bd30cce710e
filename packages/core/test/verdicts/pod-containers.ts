import { as, below, container, pod, podWith, template } from '../pods.js';

const exec = { command: ['true'] };
const init = (fields) => pod({ initContainers: [container({ name: 'init', ...fields })] });
const sleeping = (seconds, spec) => podWith({ lifecycle: { preStop: { sleep: { seconds } } } }, spec);
const twoWith = ([first, second]) =>
  pod({ containers: [container({ ports: [first] }), container({ name: 'b', ports: [second] })] });
const resize = (resourceName, restartPolicy) => ({ resourceName, restartPolicy });
const SHA = `sha256:${'a'.repeat(64)}`;

export const rows = [
  {
    name: 'the lists of containers',
    build: pod,
    accepts: [{}, { initContainers: [], ephemeralContainers: [] }],
    refuses: below('containers spec.', {
      containers: as('containers', [], null),
      'containers[1].name': as('containers', [container(), container()]),
      'initContainers[0].name': as('initContainers', [container()]),
      'initContainers[1].name': as('initContainers', [container({ name: 'a' }), container({ name: 'a' })]),
      ephemeralContainers: as('ephemeralContainers', [container({ name: 'debug' })]),
    }),
    fills: {
      'spec.dnsPolicy': 'ClusterFirst',
      'spec.restartPolicy': 'Always',
      'spec.schedulerName': 'default-scheduler',
      'spec.securityContext': {},
      'spec.terminationGracePeriodSeconds': 30,
      'spec.enableServiceLinks': true,
      'spec.containers[0].terminationMessagePath': '/dev/termination-log',
      'spec.containers[0].terminationMessagePolicy': 'File',
    },
  },
  {
    name: 'basic settings',
    build: podWith,
    accepts: [
      {
        name: '0-a',
        image: 'Not An Image',
        imagePullPolicy: 'Never',
        terminationMessagePolicy: 'FallbackToLogsOnError',
      },
    ],
    refuses: below('containers spec.containers[0].', {
      name: as('name', '', 'a.b', 'a'.repeat(64)),
      image: as('image', '', ' app', 'app\u0085'),
      imagePullPolicy: as('imagePullPolicy', 'always'),
      terminationMessagePolicy: as('terminationMessagePolicy', 'Logs'),
    }),
  },
  {
    name: 'images that are always pulled',
    build: (image) => podWith({ image }),
    accepts: ['app', 'app:latest', 'Host:5000/a__b/c--d', '[::1]:5000/app', 'a_b.c/app', `app:latest@${SHA}`],
    fills: { 'spec.containers[0].imagePullPolicy': 'Always' },
  },
  {
    name: 'images that are pulled once',
    build: (image) => podWith({ image }),
    accepts: ['app:1', `app@${SHA}`, 'app:latest@sha256:ab', 'App', 'a/B:latest', '$(IMAGE)', 'a//b', 'a'.repeat(64)],
    fills: { 'spec.containers[0].imagePullPolicy': 'IfNotPresent' },
  },
  {
    name: 'init containers and sidecars',
    build: init,
    accepts: [{ restartPolicy: 'Always', readinessProbe: { exec }, lifecycle: { preStop: { exec } } }],
    refuses: {
      ...below('probes spec.initContainers[0].', {
        lifecycle: as('lifecycle', {}),
        livenessProbe: [{ livenessProbe: { exec } }, { restartPolicy: 'Always', livenessProbe: {} }],
        readinessProbe: as('readinessProbe', { exec }),
        startupProbe: as('startupProbe', { exec }),
      }),
      'containers spec.initContainers[0].image': as('image', 'app '),
    },
  },
  {
    name: 'restart policies that are refused',
    until: 33,
    build: ([build, restartPolicy]) => (build === 'init' ? init : podWith)({ restartPolicy }),
    refuses: {
      'containers spec.containers[0].restartPolicy': [
        ['main', 'Always'],
        ['main', ''],
      ],
      'containers spec.initContainers[0].restartPolicy': [
        ['init', 'Never'],
        ['init', ''],
      ],
    },
  },
  {
    name: 'a resize policy',
    since: 33,
    build: (resizePolicy) => podWith({ resizePolicy }, { restartPolicy: 'Never' }),
    accepts: [[resize('cpu', 'NotRequired'), resize('memory', 'NotRequired')]],
    refuses: below('resources spec.containers[0].resizePolicy', {
      '[0].resourceName': [[resize('storage', 'NotRequired')], [resize('', 'NotRequired')]],
      '[0].restartPolicy': [[resize('cpu', 'RestartContainer')], [resize('cpu')]],
      '[1].resourceName': [[resize('cpu', 'NotRequired'), resize('cpu', 'NotRequired')]],
    }),
  },
  {
    name: 'a resize policy that is dropped',
    until: 32,
    build: podWith,
    drops: { 'spec.containers[0].resizePolicy': as('resizePolicy', [resize('x', 'y')]) },
  },
  {
    name: 'a port',
    build: (port) => podWith({ ports: [{ containerPort: 80, ...port }] }),
    accepts: [
      { name: 'a'.repeat(15), containerPort: 65535, hostPort: 0 },
      { hostIP: 'any text', hostPort: 1 },
    ],
    refuses: below('ports spec.containers[0].ports[0].', {
      name: as('name', 'a'.repeat(16), '80', 'a--b'),
      containerPort: as('containerPort', 0, null, 65536),
      hostPort: as('hostPort', -1, 65536),
      protocol: as('protocol', 'tcp'),
    }),
    warns: { 'dubious spec.containers[0].ports[0].hostIP': as('hostIP', '10.0.0.1') },
    fills: { 'spec.containers[0].ports[0].protocol': 'TCP' },
  },
  {
    name: "an init container's ports",
    build: (ports) =>
      pod({
        containers: [container({ ports: [{ containerPort: 9, hostPort: 80 }] })],
        initContainers: [container({ name: 'init', ports })],
      }),
    accepts: [[{ containerPort: 1, hostPort: 80 }]],
    refuses: below('ports spec.initContainers[0].ports[1].', {
      name: [[1, 2].map((containerPort) => ({ containerPort, name: 'a' }))],
      hostPort: [[1, 2].map((containerPort) => ({ containerPort, hostPort: 1 }))],
    }),
  },
  {
    name: 'ports of two containers',
    build: twoWith,
    accepts: [
      [
        { containerPort: 1, hostPort: 9 },
        { containerPort: 1, hostPort: 9, protocol: 'UDP' },
      ],
      [
        { containerPort: 1, hostPort: 8 },
        { containerPort: 1, hostPort: 9 },
      ],
      ['10.0.0.1', '10.0.0.2'].map((hostIP) => ({ containerPort: 1, hostPort: 9, hostIP })),
    ],
    refuses: {
      'ports spec.containers[1].ports[0].hostPort': [[1, 2].map((containerPort) => ({ containerPort, hostPort: 9 }))],
    },
    warns: {
      'dubious spec.containers[1].ports[0]': [
        [{ containerPort: 1 }, { containerPort: 1 }],
        [{ containerPort: 1 }, { containerPort: 1, hostPort: 9 }],
        ['10.0.0.1', ''].map((hostIP) => ({ containerPort: 1, hostPort: 9, hostIP })),
      ],
    },
  },
  {
    name: 'one name for ports of two containers',
    since: 33,
    build: twoWith,
    warns: { 'dubious spec.containers[1].ports[0]': [[1, 2].map((containerPort) => ({ containerPort, name: 'a' }))] },
  },
  {
    name: "a Pod's port on the host's network",
    build: (hostPort) => podWith({ ports: [{ containerPort: 80, hostPort }] }, { hostNetwork: true }),
    accepts: [undefined, 80],
    refuses: { 'ports spec.containers[0].ports[0].hostPort': [81] },
    fills: { 'spec.containers[0].ports[0].hostPort': 80 },
  },
  {
    name: "a template's port on the host's network",
    build: (hostPort) =>
      template({ containers: [container({ ports: [{ containerPort: 80, hostPort }] })], hostNetwork: true }),
    accepts: [undefined],
    refuses: { 'ports template.spec.containers[0].ports[0].hostPort': [81] },
    fills: { 'template.spec.containers[0].ports[0].hostPort': undefined },
  },
  {
    name: 'a probe',
    build: (livenessProbe) => podWith({ livenessProbe }),
    accepts: [
      { exec, successThreshold: 0, terminationGracePeriodSeconds: 1 },
      { grpc: { port: 1 } },
      { tcpSocket: { port: 'db' } },
      { httpGet: { port: 80, httpHeaders: [{ name: 'X-1' }] } },
    ],
    refuses: below('probes spec.containers[0].livenessProbe', {
      '': [{}],
      '.grpc': [{ exec, grpc: { port: 1 } }],
      '.exec.command': as('exec', {}, { command: [] }),
      '.grpc.port': as('grpc', {}, { port: 65536 }),
      '.tcpSocket.port': as('tcpSocket', {}, { port: '80' }, { port: '' }, { port: 0 }),
      '.httpGet.scheme': as('httpGet', { port: 80, scheme: 'http' }),
      '.httpGet.httpHeaders[0].name': ['', 'a_b'].map((name) => ({ httpGet: { port: 80, httpHeaders: [{ name }] } })),
      '.successThreshold': [{ exec, successThreshold: 2 }],
      '.terminationGracePeriodSeconds': [{ exec, terminationGracePeriodSeconds: 0 }],
      ...Object.fromEntries(
        ['initialDelaySeconds', 'timeoutSeconds', 'periodSeconds', 'failureThreshold'].map((field) => [
          `.${field}`,
          [{ exec, [field]: -1 }],
        ]),
      ),
    }),
  },
  {
    name: 'a readiness probe',
    build: (fields) => podWith({ readinessProbe: { httpGet: { port: 80 }, successThreshold: 2, ...fields } }),
    accepts: [{}],
    refuses: below('probes spec.containers[0].readinessProbe.', {
      successThreshold: as('successThreshold', -1),
      terminationGracePeriodSeconds: as('terminationGracePeriodSeconds', 5),
    }),
    fills: {
      'spec.containers[0].readinessProbe': {
        httpGet: { port: 80, path: '/', scheme: 'HTTP' },
        timeoutSeconds: 1,
        periodSeconds: 10,
        successThreshold: 2,
        failureThreshold: 3,
      },
    },
  },
  {
    name: 'a hook',
    build: (postStart) => podWith({ lifecycle: { postStart } }),
    accepts: [{ exec }, { tcpSocket: { port: 1 } }],
    refuses: below('probes spec.containers[0].lifecycle.postStart', {
      '': [{}],
      '.httpGet': [{ exec, httpGet: { port: 1 } }],
      '.httpGet.port': as('httpGet', {}),
    }),
  },
  {
    name: 'a sleep that is dropped',
    until: 29,
    build: sleeping,
    refuses: { 'probes spec.containers[0].lifecycle.preStop': [5] },
  },
  {
    name: 'a sleep that is dropped with its hook',
    since: 30,
    until: 33,
    gates: { PodLifecycleSleepAction: false },
    build: sleeping,
    drops: { 'spec.containers[0].lifecycle.preStop.sleep': [5] },
    fills: { 'spec.containers[0].lifecycle': undefined },
  },
  {
    name: 'a sleep',
    since: 30,
    build: sleeping,
    accepts: [1, 30],
    refuses: { 'probes spec.containers[0].lifecycle.preStop.sleep.seconds': [-1, 31] },
  },
  {
    name: 'a sleep of no time, refused',
    since: 30,
    until: 32,
    build: sleeping,
    refuses: { 'probes spec.containers[0].lifecycle.preStop.sleep.seconds': [0, null] },
  },
  { name: 'a sleep of no time', since: 33, build: sleeping, accepts: [0, null] },
];
