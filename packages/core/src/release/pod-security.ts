// The versions of the Pod Security Standards. A Namespace may pin one that is older than its cluster.
import type { Release } from './release.js';
import { minorOf } from './version.js';

/** Each with the first minor version of the standards that has it. */
const REVISIONS = {
  forbidsEscalation: 8,
  readsSeccompFields: 19,
  demandsDroppedCapabilities: 22,
  forbidsRootUser: 23,
  sparesWindows: 25,
  allowsEngineLabel: 31,
  forbidsProbeHosts: 34,
  trustsUserNamespaces: 35,
};

const SAFE_SYSCTLS: ReadonlyMap<string, number> = new Map([
  ['kernel.shm_rmid_forced', 0],
  ['net.ipv4.ip_local_port_range', 0],
  ['net.ipv4.ip_unprivileged_port_start', 0],
  ['net.ipv4.ping_group_range', 0],
  ['net.ipv4.tcp_syncookies', 0],
  ['net.ipv4.ip_local_reserved_ports', 27],
  ['net.ipv4.tcp_fin_timeout', 29],
  ['net.ipv4.tcp_keepalive_intvl', 29],
  ['net.ipv4.tcp_keepalive_probes', 29],
  ['net.ipv4.tcp_keepalive_time', 29],
  ['net.ipv4.tcp_rmem', 32],
  ['net.ipv4.tcp_wmem', 32],
  ['net.ipv4.tcp_notsent_lowat', 37],
  ['net.ipv4.tcp_slow_start_after_idle', 37],
]);

/** Until the standards came to trust user namespaces, a gate did so in each of their versions. */
const GATED_TRUST = { root: 29, procMount: 31 };
/** From this release on, every version of `restricted` allows them. */
const IMAGE_VOLUMES = 33;

export const STANDARDS_VERSION = /^(?:latest|v1\.(?:0|[1-9]\d*))$/;

export class Standards {
  /** Such as `v1.25`, if that is older than the release. */
  readonly pinned: string | undefined;
  readonly #minor: number;
  readonly #releaseMinor: number;

  /** The server takes its newest for a version that it cannot read or does not know. */
  constructor(
    version: string,
    private readonly release: Release,
  ) {
    this.#releaseMinor = minorOf(release.version);
    this.#minor = Math.min(minorOf(STANDARDS_VERSION.test(version) ? version : 'latest'), this.#releaseMinor);
    this.pinned = this.#minor < this.#releaseMinor ? version : undefined;
  }

  has(revision: keyof typeof REVISIONS): boolean {
    return REVISIONS[revision] <= this.#minor;
  }

  allowsSysctl(name: string): boolean {
    return (SAFE_SYSCTLS.get(name) ?? Infinity) <= this.#minor;
  }

  get allowsImageVolumes(): boolean {
    return IMAGE_VOLUMES <= this.#releaseMinor;
  }

  /** Whether the cluster's gate allows this to a pod in a user namespace, at any level. */
  isTrustedByGate(privilege: keyof typeof GATED_TRUST): boolean {
    const isGated = GATED_TRUST[privilege] <= this.#releaseMinor && this.#releaseMinor < REVISIONS.trustsUserNamespaces;
    return isGated && this.release.has('UserNamespacesPodSecurityStandards');
  }
}

/** The first version of the standards that allows it, if any does. */
export function standardsAllowing(sysctl: string): string | undefined {
  const minor = SAFE_SYSCTLS.get(sysctl);
  return minor === undefined ? undefined : `v1.${minor}`;
}
