import { as, below, container, pod, podWith, template } from '../pods.js';

const APP_ARMOR = 'container.apparmor.security.beta.kubernetes.io/app';
const SECCOMP = 'seccomp.security.alpha.kubernetes.io/pod';
const CONTEXT = 'security spec.containers[0].securityContext.';
const local = (localhostProfile) => ({ type: 'Localhost', localhostProfile });
const ofContainer = (securityContext) => podWith({ securityContext });
const sysctl = (name, spec) => pod({ securityContext: { sysctls: [{ name, value: '1' }] }, ...spec });
const hostProcess = (value) => ({ securityContext: { windowsOptions: { hostProcess: value } } });
const windows = { os: { name: 'windows' } };
const eachRefused = (start, fields) =>
  Object.fromEntries(Object.entries(fields).map(([field, value]) => [start + field, as(field, value)]));

export const rows = [
  {
    name: "a container's context",
    build: ofContainer,
    accepts: [
      { runAsUser: 2 ** 31 - 1, runAsGroup: 0 },
      { allowPrivilegeEscalation: false, capabilities: { add: ['SYS_ADMIN'] } },
      ...as('seccompProfile', local(''), local('a/b')),
    ],
    refuses: below(CONTEXT, {
      runAsUser: as('runAsUser', -1),
      runAsGroup: as('runAsGroup', 2 ** 31),
      allowPrivilegeEscalation: [{ privileged: true }, { capabilities: { add: ['CAP_SYS_ADMIN'] } }].map((cause) => ({
        ...cause,
        allowPrivilegeEscalation: false,
      })),
      'seccompProfile.type': as('seccompProfile', {}, { type: 'Default' }),
      'seccompProfile.localhostProfile': as('seccompProfile', local(), local('/a'), {
        ...local(''),
        type: 'Unconfined',
      }),
      'windowsOptions.gmsaCredentialSpec': as('windowsOptions', ...as('gmsaCredentialSpec', '', 'a'.repeat(65537))),
      'windowsOptions.gmsaCredentialSpecName': as('windowsOptions', { gmsaCredentialSpecName: '' }),
    }),
  },
  {
    name: "a pod's context",
    build: (securityContext) => pod({ securityContext }),
    accepts: [{ fsGroup: 0, supplementalGroups: [1], fsGroupChangePolicy: 'OnRootMismatch' }],
    refuses: {
      ...eachRefused('security spec.securityContext.', {
        runAsUser: -1,
        runAsGroup: -1,
        fsGroup: -1,
        fsGroupChangePolicy: '',
      }),
      'security spec.securityContext.supplementalGroups[0]': as('supplementalGroups', [-1]),
      'security spec.securityContext.sysctls[1].name': as('sysctls', as('name', 'a', 'a')),
    },
  },
  {
    name: 'newer policies',
    since: 33,
    build: (securityContext) => pod({ securityContext }),
    accepts: [{ supplementalGroupsPolicy: 'Strict', seLinuxChangePolicy: 'Recursive' }],
    refuses: eachRefused('security spec.securityContext.', {
      supplementalGroupsPolicy: '',
      seLinuxChangePolicy: 'Mount',
    }),
  },
  {
    name: 'newer policies, dropped',
    since: 32,
    until: 32,
    build: pod,
    accepts: as('securityContext', { supplementalGroupsPolicy: 'x', seLinuxChangePolicy: 'x' }),
  },
  {
    name: 'a Windows user',
    build: (runAsUserName) => ofContainer({ windowsOptions: { runAsUserName } }),
    accepts: ['NT AUTHORITY\\NETWORK SERVICE', 'a-long-name.example.com\\é', 'a'.repeat(104)],
    refuses: {
      [`${CONTEXT}windowsOptions.runAsUserName`]: [
        '',
        'a\n',
        'a\\b\\c',
        '\\a',
        'a\\',
        '. ',
        'a@b',
        'a'.repeat(105),
        'a_long_name_for_netbios\\a',
        `${'a.'.repeat(128)}a\\a`,
      ],
    },
  },
  {
    name: "a sysctl's name",
    build: sysctl,
    accepts: ['a_b/c-d.0'],
    refuses: { 'security spec.securityContext.sysctls[0].name': ['', 'A', 'a..b', 'a_.b', 'a.*', 'a'.repeat(254)] },
  },
  {
    name: "a sysctl in the host's network",
    build: (name) => sysctl(name, { hostNetwork: true }),
    accepts: ['kernel.sem', 'net', 'network.a'],
    refuses: { 'security spec.securityContext.sysctls[0].name': ['net.core.somaxconn', 'net/ipv4/conf/eth0.1/a'] },
  },
  {
    name: "a sysctl in the host's IPC",
    build: (name) => sysctl(name, { hostIPC: true }),
    accepts: ['net.a', 'kernel.shm_next_id', 'kernel.sem.a', 'fs.mqueue', 'fs.mqueue/a'],
    refuses: {
      'security spec.securityContext.sysctls[0].name': [
        'kernel.sem',
        'kernel.shm',
        'kernel.msg',
        'kernel/shm_rmid_forced',
        'kernel.msgmnb',
        'fs.mqueue.a',
      ],
    },
  },
  {
    name: 'shared processes',
    build: (hostPID) => pod({ hostPID, shareProcessNamespace: true }),
    accepts: [false],
    refuses: { 'security spec.shareProcessNamespace': [true] },
  },
  {
    name: 'users of its own',
    since: 33,
    build: (spec) => podWith({ securityContext: { procMount: 'Unmasked' } }, { hostUsers: false, ...spec }),
    accepts: [{}],
    refuses: {
      ...eachRefused('security spec.', { hostNetwork: true, hostPID: true, hostIPC: true }),
      [`${CONTEXT}procMount`]: as('hostUsers', true, null),
    },
  },
  {
    name: 'users of its own, dropped',
    until: 32,
    build: (procMount) => podWith({ securityContext: { procMount } }, { hostUsers: false, hostPID: true }),
    drops: {
      'spec.hostUsers': ['Default'],
      'spec.hostUsers, spec.containers[0].securityContext.procMount': ['Unmasked', 'x'],
    },
    fills: { 'spec.hostUsers': undefined, 'spec.containers[0].securityContext.procMount': 'Default' },
  },
  {
    name: 'a device with users of its own',
    since: 34,
    build: (hostUsers) =>
      podWith(
        { volumeDevices: [{ name: 'a', devicePath: '/a' }] },
        { hostUsers, volumes: [{ name: 'a', persistentVolumeClaim: { claimName: 'a' } }] },
      ),
    accepts: [true],
    refuses: { 'security spec.containers[0].volumeDevices': [false] },
  },
  {
    name: 'an operating system',
    build: pod,
    accepts: [{ ...windows, hostPID: false, securityContext: { sysctls: [], runAsNonRoot: true } }],
    refuses: {
      'pod spec.os.name': as('os', {}, { name: 'Linux' }),
      'security spec.securityContext.windowsOptions': [
        { os: { name: 'linux' }, securityContext: { windowsOptions: {} } },
      ],
      'security spec.securityContext.supplementalGroups': [{ ...windows, securityContext: { supplementalGroups: [] } }],
      'security spec.securityContext.runAsUser': [{ ...windows, securityContext: { runAsUser: 0 } }],
      'security spec.shareProcessNamespace': [{ ...windows, shareProcessNamespace: false }],
      'security spec.hostIPC': [{ ...windows, hostIPC: true }],
    },
  },
  {
    name: 'a container on Windows',
    build: (securityContext) => podWith({ securityContext }, windows),
    accepts: [{ windowsOptions: {} }],
    refuses: eachRefused(CONTEXT, {
      capabilities: {},
      privileged: false,
      procMount: 'Default',
      readOnlyRootFilesystem: false,
      seLinuxOptions: {},
    }),
  },
  {
    name: 'host processes',
    build: ([ofPod, first, second, hostNetwork = true]) =>
      pod({
        hostNetwork,
        ...hostProcess(ofPod),
        containers: [container(hostProcess(first)), container({ name: 'b', ...hostProcess(second) })],
      }),
    accepts: [
      [true, true],
      [null, true, true],
      [false, false, null, false],
    ],
    refuses: {
      'security spec': [[null, true]],
      'security spec.hostNetwork': [[true, null, null, false]],
      [`${CONTEXT}windowsOptions.hostProcess`]: [
        [true, false],
        [false, true],
      ],
    },
  },
  {
    name: 'an AppArmor profile',
    since: 30,
    build: (appArmorProfile) => ofContainer({ appArmorProfile }),
    accepts: [local('/a'), { type: 'RuntimeDefault' }],
    refuses: below(`${CONTEXT}appArmorProfile.`, {
      type: [{}],
      localhostProfile: [
        local(),
        local(''),
        local(' a'),
        local('a'.repeat(4096)),
        { ...local('a'), type: 'Unconfined' },
      ],
    }),
  },
  {
    name: 'a seccomp annotation',
    build: ([value, seccompProfile]) =>
      pod({ securityContext: { seccompProfile } }, { annotations: { [SECCOMP]: value } }),
    accepts: [
      ['docker/default', { type: 'RuntimeDefault' }],
      ['localhost/a', local('a')],
    ],
    refuses: {
      [`security metadata.annotations[${SECCOMP}]`]: [[''], ['localhost/../a']],
      'security spec.securityContext.seccompProfile.type': [['unconfined', local('a')]],
      'security spec.securityContext.seccompProfile.localhostProfile': [['localhost/b', local('a')]],
    },
    warns: { [`deprecated metadata.annotations[${SECCOMP}]`]: [['unconfined']] },
  },
  {
    name: 'an AppArmor annotation',
    build: (annotations) => pod({}, { annotations }),
    refuses: {
      [`security metadata.annotations[${APP_ARMOR}]`]: as(APP_ARMOR, 'default'),
      [`security metadata.annotations[${APP_ARMOR}s]`]: as(`${APP_ARMOR}s`, 'unconfined'),
    },
  },
  {
    name: "a Pod's AppArmor annotation, which becomes a field",
    since: 30,
    build: (value) =>
      pod({ securityContext: { appArmorProfile: local('a') } }, { annotations: { [APP_ARMOR]: value } }),
    accepts: ['localhost/a'],
    refuses: { [`${CONTEXT}appArmorProfile.type`]: [''] },
    warns: { [`deprecated metadata.annotations[${APP_ARMOR}]`]: ['unconfined', 'localhost/b'] },
  },
  {
    name: "a Pod's AppArmor field, which becomes an annotation",
    since: 30,
    until: 33,
    build: (appArmorProfile) => ofContainer({ appArmorProfile }),
    accepts: [local('a')],
    fills: { [`metadata.annotations[${APP_ARMOR}]`]: 'localhost/a' },
  },
  {
    name: "a template's AppArmor annotation",
    since: 30,
    build: (appArmorProfile) =>
      template({ securityContext: { appArmorProfile } }, { annotations: { [APP_ARMOR]: 'unconfined' } }),
    accepts: [{ type: 'Unconfined' }],
    refuses: { 'security template.spec.containers[0].securityContext.appArmorProfile.type': [local('a')] },
    warns: { [`deprecated template.metadata.annotations[${APP_ARMOR}]`]: [null] },
  },
];
