// Gives a pod security settings: those that the strictest level asks for, and then changes to either side of each standard.
import type { Json, JsonObject } from '../../../packages/core/src/object/json.js';
import { withValue } from '../changes/sites.js';
import type { Dice } from './dice.js';

type Path = (string | number)[];
type Setting = [path: Path, value: Json | undefined];

interface Places {
  dice: Dice;
  container: Path;
  containerName: string;
  /** The container's security context. */
  own: Path;
  /** That, or the pod's. */
  either: Path;
}

const POD = ['spec', 'securityContext'];
const ANNOTATIONS = ['metadata', 'annotations'];
const CAPABILITIES = [
  'NET_BIND_SERVICE',
  'NET_BIND_SERVICE',
  'CHOWN',
  'KILL',
  'SETFCAP',
  'MKNOD',
  'SYS_CHROOT',
  'AUDIT_WRITE',
  'NET_RAW',
  'SYS_ADMIN',
  'ALL',
  'CAP_CHOWN',
  'chown',
];
const SYSCTLS = [
  'kernel.shm_rmid_forced',
  'kernel/shm_rmid_forced',
  'kernel.msgmax',
  'net.core.somaxconn',
  ...['ip_local_port_range', 'ip_unprivileged_port_start', 'ip_local_reserved_ports', 'ping_group_range'].map(ipv4),
  ...['syncookies', 'keepalive_time', 'keepalive_intvl', 'keepalive_probes', 'fin_timeout', 'rmem', 'wmem', 'mem'].map(
    (name) => ipv4(`tcp_${name}`),
  ),
];
const VOLUMES: JsonObject[] = [
  { emptyDir: {} },
  {},
  { configMap: { name: 'a' } },
  { secret: { secretName: 'a' } },
  { projected: { sources: [] } },
  { downwardAPI: {} },
  { persistentVolumeClaim: { claimName: 'a' } },
  { csi: { driver: 'example.com' } },
  { hostPath: { path: '/data' } },
  { hostPath: { path: '/data' } },
  { nfs: { server: 'files', path: '/' } },
  { gitRepo: { repository: 'a' } },
  { image: { reference: 'a' } },
  { iscsi: { targetPortal: 'a', iqn: 'iqn.2001-04.com.example:a', lun: 0 } },
];

function ipv4(name: string): string {
  return `net.ipv4.${name}`;
}

function profile(dice: Dice): JsonObject | undefined {
  const type = dice.oneOf('RuntimeDefault', 'Localhost', 'Unconfined', undefined);
  return type && { type, localhostProfile: type === 'Localhost' ? 'own' : undefined };
}

function flag(dice: Dice): boolean | undefined {
  return dice.oneOf(true, false, undefined);
}

const CHANGES: ((places: Places) => Setting[])[] = [
  ({ dice }) => [[['spec', dice.oneOf('hostNetwork', 'hostPID', 'hostIPC')], dice.chance(0.6)]],
  ({ dice, own }) => [
    [[...own, 'privileged'], dice.chance(0.6)],
    [[...own, 'allowPrivilegeEscalation'], undefined],
  ],
  ({ dice, own }) => [[[...own, 'allowPrivilegeEscalation'], flag(dice)]],
  ({ dice, own }) => [[[...own, 'capabilities', 'add'], [dice.pick(CAPABILITIES) ?? '']]],
  ({ dice, own }) => [[[...own, 'capabilities', 'drop'], [...dice.oneOf([], ['all'], ['NET_RAW'], ['KILL', 'ALL'])]]],
  ({ dice, either }) => [[[...either, 'runAsNonRoot'], flag(dice)]],
  ({ dice, either }) => [[[...either, dice.oneOf('runAsUser', 'runAsUser', 'runAsGroup')], dice.oneOf(0, 0, 1)]],
  ({ dice, either }) => [[[...either, 'seccompProfile'], profile(dice)]],
  ({ dice, either }) => [[[...either, 'appArmorProfile'], profile(dice)]],
  ({ dice, either }) => {
    const type = dice.oneOf('', 'container_t', 'container_init_t', 'container_kvm_t', 'container_engine_t', 'spc_t');
    return [
      [
        [...either, 'seLinuxOptions'],
        dice.oneOf<JsonObject>({ type }, { type }, { type }, { user: 'a' }, { role: 'a' }, { level: 's0' }),
      ],
    ];
  },
  ({ dice, own }) => [
    [[...own, 'procMount'], dice.oneOf('Default', 'Unmasked', 'Unmasked')],
    [['spec', 'hostUsers'], dice.oneOf(false, false, undefined)],
  ],
  ({ dice, either }) => [
    [['spec', 'hostUsers'], false],
    dice.oneOf<Setting>([[...either, 'runAsUser'], 0], [[...either, 'runAsNonRoot'], false]),
  ],
  ({ dice }) => [[[...POD, 'sysctls'], [{ name: dice.pick(SYSCTLS), value: '1' }]]],
  ({ dice }) => [[[...POD, 'sysctls'], [{ name: dice.pick(SYSCTLS), value: '1' }]]],
  ({ dice }) => [[['spec', 'volumes'], [{ name: 'data', ...dice.pick(VOLUMES) }]]],
  ({ dice }) => [[['spec', 'volumes'], [{ name: 'data', ...dice.pick(VOLUMES) }]]],
  ({ dice, container }) => [[[...container, 'ports'], [{ containerPort: 80, hostPort: dice.oneOf(0, 80, undefined) }]]],
  ({ dice, containerName }) => [
    [
      [...ANNOTATIONS, `container.apparmor.security.beta.kubernetes.io/${containerName}`],
      dice.oneOf('runtime/default', 'localhost/own', 'unconfined', ''),
    ],
  ],
  ({ dice, containerName }) => {
    const prefix = 'seccomp.security.alpha.kubernetes.io';
    const key = dice.oneOf(`${prefix}/pod`, `container.${prefix}/${containerName}`);
    return [
      [[...ANNOTATIONS, key], dice.oneOf('runtime/default', 'docker/default', 'localhost/own', 'unconfined')],
      [[...POD, 'seccompProfile'], undefined],
    ];
  },
  ({ dice }) => {
    const handler = { [dice.oneOf('httpGet', 'tcpSocket')]: { port: 80, host: dice.oneOf('', 'db', 'db', undefined) } };
    const way = dice.oneOf(
      ['livenessProbe'],
      ['readinessProbe'],
      ['startupProbe'],
      ['lifecycle', 'postStart'],
      ['lifecycle', 'preStop'],
    );
    return [[['spec', 'containers', 0, ...way], handler]];
  },
  ({ dice }) => [
    [[...POD, 'windowsOptions'], { hostProcess: dice.chance(0.5) }],
    [['spec', 'hostNetwork'], dice.chance(0.6)],
  ],
];

/** @param containers the path and the name of each */
export function withSecurity(dice: Dice, template: JsonObject, containers: [Path, string][]): JsonObject {
  const os = dice.chance(0.1) ? dice.oneOf('windows', 'windows', 'linux') : undefined;
  const contexts = containers.map(([path]) => [...path, 'securityContext']);
  const everywhere = (field: string, value: Json, places = contexts): Setting[] =>
    places.map((place) => [[...place, field], value]);
  const inheritable = (field: string, value: Json): Setting[] =>
    everywhere(field, value, dice.oneOf([POD], [POD], contexts, [POD, ...contexts]));
  const ofLinux = (): Setting[] => [
    ...inheritable('seccompProfile', { type: 'RuntimeDefault' }),
    ...everywhere('allowPrivilegeEscalation', false),
    ...everywhere('capabilities', { drop: ['ALL'] }),
  ];
  const settings: Setting[] = dice.chance(0.88)
    ? [...inheritable('runAsNonRoot', true), ...(os === 'windows' ? [] : ofLinux())]
    : [];
  if (os) settings.push([['spec', 'os'], { name: os }]);
  for (let left = dice.oneOf(0, 1, 1, 1, 1, 2, 2); left > 0; left--) {
    const [container, containerName] = dice.pick(containers) ?? [[], ''];
    const own = [...container, 'securityContext'];
    settings.push(
      ...(dice.pick(CHANGES)?.({ dice, container, containerName, own, either: dice.oneOf(own, POD) }) ?? []),
    );
  }
  return settings.reduce((result, [path, value]) => withValue(result, path, value) as JsonObject, template);
}
