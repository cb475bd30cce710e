import { as, below, pod, podWith, template } from '../pods.js';
import { jobOf, jobTemplateOf } from '../workloads.js';

const gates = { ImageVolume: true };
const art = { name: 'art', image: { reference: 'art:1' } };
const withImage = (image) => ({ volumes: [{ name: 'art', image }] });
const mounting = (fields) =>
  podWith({ volumeMounts: [{ name: 'art', mountPath: '/art', ...fields }] }, { volumes: [art] });
const jobWith = (name) => (reference) =>
  jobOf(
    { template: jobTemplateOf(reference ? { ...mounting().spec, ...withImage({ reference }) } : pod().spec) },
    name,
  );
const MOUNT = 'mounts spec.containers[0].volumeMounts[0].';
const PULL_POLICY = 'spec.volumes[0].image.pullPolicy';

export const rows = [
  {
    name: 'an image as a volume',
    since: 31,
    gates,
    build: (volume) => pod({ volumes: [{ ...art, ...volume }] }),
    accepts: as('image', art.image, { reference: ' Any Text ' }),
    fills: { [PULL_POLICY]: 'IfNotPresent' },
    refuses: below('volumes spec.volumes[0].', {
      name: as('name', 'A'),
      image: as('emptyDir', {}),
      'image.reference': as('image', {}, { reference: '' }),
      'image.pullPolicy': as('image', { reference: 'art', pullPolicy: 'Seldom' }),
    }),
  },
  {
    name: 'the latest image as a volume',
    since: 31,
    gates,
    build: (reference) => pod(withImage({ reference })),
    accepts: ['art', 'example.com/art:latest'],
    fills: { [PULL_POLICY]: 'Always' },
  },
  {
    name: "a template's volume with no reference, taken",
    since: 31,
    until: 36,
    gates,
    build: template,
    accepts: [withImage({})],
  },
  {
    name: "a template's volume with no reference",
    since: 37,
    build: template,
    refuses: { 'volumes template.spec.volumes[0].image.reference': [withImage({})] },
  },
  {
    name: 'a part of an image, refused',
    since: 31,
    until: 32,
    gates,
    build: mounting,
    accepts: [{}],
    refuses: below(MOUNT, { subPath: as('subPath', 'a'), subPathExpr: as('subPathExpr', 'a') }),
  },
  {
    name: 'a part of an image',
    since: 33,
    gates,
    build: mounting,
    accepts: [{ subPath: 'a', readOnly: false }, { subPathExpr: '$(A)' }],
    refuses: below(MOUNT, { subPath: as('subPath', '/a') }),
  },
  {
    name: 'an image and its mounts, dropped',
    since: 31,
    until: 34,
    build: (fields) => podWith(fields, { volumes: [{ name: 'A', image: { pullPolicy: 'Seldom' }, secret: {} }] }),
    drops: {
      'spec.volumes[0]': [{}],
      'spec.volumes[0], spec.containers[0].volumeMounts[0]': as('volumeMounts', [
        { name: 'A', mountPath: '/a', subPath: '/' },
      ]),
    },
  },
  {
    name: "an update of a Job's image volume, dropped",
    since: 31,
    until: 34,
    old: jobWith('dropped-art')('art:1'),
    build: jobWith('dropped-art'),
    accepts: ['art:1', 'art:2', ''],
  },
  {
    name: "an update of a Job's image volume",
    since: 31,
    gates,
    old: jobWith('kept-art')('art:1'),
    build: jobWith('kept-art'),
    accepts: ['art:1'],
    refuses: { 'immutable spec.template.spec.volumes[0].image.reference': ['art:2'] },
  },
  {
    name: "an image's mount with options",
    since: 37,
    gates: { VolumeBindMountOptions: true },
    build: mounting,
    accepts: as('bindMountOptions', []),
    refuses: below(MOUNT, { bindMountOptions: as('bindMountOptions', ['noexec']) }),
  },
];
