// Which certificate is served. A new one waits until the API servers trust it.
import { Gauge } from 'prom-client';
import { ControlLoop } from '../service/control-loop.js';
import type { Service } from '../service/service.js';
import { type Certificate, expiryOf, hasExpired } from './certificate.js';

/** Every API server has read a webhook configuration this long after it was written. */
const PROPAGATION_MS = 3000;
const POLL_MS = 250;
const IDLE_MS = 600_000;

export interface RotationOptions {
  /** For how long the webhook configurations have vouched for the certificate. */
  trustedForMs(certificate: Certificate): number;
  /** `inUse` has changed. */
  onChange(): void;
}

export class Rotation {
  /** Settles with the first certificate, which is served at once. */
  readonly first: Promise<Certificate>;
  #onFirst: (certificate: Certificate) => void = () => {};
  #onSwitch: (certificate: Certificate) => void = () => {};
  #served: Certificate | undefined;
  #offered: Certificate | undefined;
  readonly #loop: ControlLoop;
  readonly #expiry: Gauge;

  constructor(
    private readonly service: Service,
    private readonly options: RotationOptions,
  ) {
    this.first = new Promise((resolve) => {
      this.#onFirst = resolve;
    });
    this.#loop = new ControlLoop(service, 'serve the new certificate', () => this.#advance());
    this.#expiry = new Gauge({
      name: 'keelguard_certificate_expiry_timestamp_seconds',
      help: 'When the certificate that is served expires',
      registers: [service.metrics],
    });
  }

  /** The certificate that is served, and the one that waits to be. */
  get inUse(): Certificate[] {
    return [this.#served, this.#offered].filter((certificate) => certificate !== undefined);
  }

  get hasExpired(): boolean {
    return this.#served?.chain.some(hasExpired) ?? false;
  }

  readonly offer = (certificate: Certificate): void => {
    if (certificate.cert === (this.#offered ?? this.#served)?.cert) return;
    this.#offered = certificate;
    if (!this.#served) this.#serve(certificate);
    this.options.onChange();
    this.#loop.trigger();
  };

  /** Calls `use` with the certificate that is served, and with each later one. */
  serveWith(use: (certificate: Certificate) => void): void {
    this.#onSwitch = use;
    if (this.#served) use(this.#served);
  }

  #advance(): number {
    const offered = this.#offered;
    if (!offered) return IDLE_MS;
    if (this.hasExpired || this.options.trustedForMs(offered) >= PROPAGATION_MS) this.#serve(offered);
    return POLL_MS;
  }

  #serve(certificate: Certificate): void {
    this.#onSwitch(certificate);
    this.#onFirst(certificate);
    this.#served = certificate;
    this.#offered = undefined;
    const [leaf] = certificate.chain;
    this.#expiry.set(expiryOf(leaf) / 1000);
    const expires = new Date(expiryOf(leaf)).toISOString();
    this.service.log.info({ serial: leaf.serialNumber, expires }, 'serving a certificate');
  }
}
