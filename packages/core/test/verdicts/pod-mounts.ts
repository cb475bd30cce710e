import { as, below, podWith } from '../pods.js';

const volumes = [
  { name: 'tmp', emptyDir: {} },
  { name: 'disk', persistentVolumeClaim: { claimName: 'disk' } },
];
const tmp = { name: 'tmp', mountPath: '/tmp' };
const disk = { name: 'disk', devicePath: '/dev/a' };
const mounting = (fields) => podWith({ volumeMounts: [{ ...tmp, ...fields }] }, { volumes });
const MOUNT = 'mounts spec.containers[0].volumeMounts[0].';

export const rows = [
  {
    name: 'a mount',
    build: mounting,
    accepts: [
      { mountPath: 'c:..', subPath: '..a/b' },
      { subPathExpr: '$(A)', mountPropagation: 'HostToContainer' },
    ],
    refuses: below(MOUNT, {
      name: as('name', '', 'temp'),
      mountPath: as('mountPath', ''),
      subPath: as('subPath', '/a', 'a/../b'),
      subPathExpr: [{ subPathExpr: '..' }, { subPath: 'a', subPathExpr: 'b' }],
      mountPropagation: as('mountPropagation', '', 'Bidirectional'),
    }),
  },
  {
    name: 'a recursively read-only mount',
    since: 31,
    build: (fields) => mounting({ readOnly: true, recursiveReadOnly: 'Enabled', ...fields }),
    accepts: [{ mountPropagation: 'None' }, { readOnly: false, recursiveReadOnly: 'Disabled' }],
    refuses: {
      [`${MOUNT}recursiveReadOnly`]: [
        { readOnly: false },
        { mountPropagation: 'HostToContainer' },
        { recursiveReadOnly: '' },
      ],
    },
  },
  {
    name: 'a recursiveReadOnly that is dropped',
    since: 30,
    until: 30,
    build: mounting,
    accepts: as('recursiveReadOnly', 'x'),
  },
  {
    name: 'mounts and devices together',
    build: (fields) => podWith(fields, { volumes }),
    accepts: [
      { volumeMounts: [tmp, { ...tmp, mountPath: '/tmp/' }], volumeDevices: [disk] },
      { volumeMounts: [{ ...tmp, mountPropagation: 'Bidirectional' }], securityContext: { privileged: true } },
    ],
    refuses: below('mounts spec.containers[0].', {
      'volumeMounts[1].mountPath': as('volumeMounts', [tmp, { ...tmp, name: 'disk' }]),
      'volumeDevices[0].name': [
        ...['', 'tmp', 'other'].map((name) => ({ volumeDevices: [{ ...disk, name }] })),
        { volumeDevices: [disk], volumeMounts: [{ ...tmp, name: 'disk' }] },
      ],
      'volumeDevices[0].devicePath': ['', '/a/..', '/tmp'].map((devicePath) => ({
        volumeDevices: [{ ...disk, devicePath }],
        volumeMounts: [tmp],
      })),
      'volumeDevices[1].name': as('volumeDevices', [disk, { ...disk, devicePath: '/dev/b' }]),
    }),
  },
  {
    name: 'a mount of an image, which is dropped',
    since: 31,
    until: 34,
    build: (fields) =>
      podWith(
        {
          volumeMounts: [
            { name: 'art', mountPath: '/art', subPath: '/' },
            { ...tmp, ...fields },
          ],
        },
        { volumes: [...volumes, { name: 'art', image: {} }] },
      ),
    accepts: [{}],
    refuses: { 'mounts spec.containers[0].volumeMounts[1].name': as('name', 'other') },
  },
  {
    name: 'a device whose volume is dropped for its image',
    since: 31,
    until: 34,
    build: (image) => podWith({ volumeDevices: [disk] }, { volumes: [{ ...volumes[1], image }] }),
    accepts: [null],
    refuses: { 'mounts spec.containers[0].volumeDevices[0].name': [{}] },
  },
];
