// The authorities that one webhook configuration trusts. They are added at once and dropped late, so no replica's
// write takes away what another is serving.
import type { X509Certificate } from 'node:crypto';
import { type Certificate, certificatesIn, hasExpired, vouchesFor } from './certificate.js';

const UNUSED_LIMIT_MS = 600_000;

interface Authority {
  certificate: X509Certificate;
  /** When this replica first saw it in the bundle, and last needed it. */
  seenAt: number;
  neededAt: number;
}

export class CaBundle {
  #encoded = '';
  #authorities: Authority[] = [];

  /** Someone else who supplies the certificates may also have put authorities here, and only expiry drops those. */
  constructor(private readonly dropsUnused: boolean) {}

  /** Takes note of the bundle as it is stored. */
  observe(encoded: string, now: number): void {
    if (encoded === this.#encoded) return;
    this.#encoded = encoded;
    this.#authorities = certificatesIn(Buffer.from(encoded, 'base64').toString()).map(
      (certificate) =>
        this.#authorities.find((known) => known.certificate.raw.equals(certificate.raw)) ?? {
          certificate,
          seenAt: now,
          neededAt: now,
        },
    );
  }

  /** Since when the bundle has vouched for the certificate. Infinity if it does not. */
  trustsSince(certificate: Certificate): number {
    return Math.min(...this.#vouchers(certificate).map(({ seenAt }) => seenAt));
  }

  /** The bundle as it should be stored. */
  wanted(inUse: readonly Certificate[], now: number): string {
    const added = new Set<string>();
    for (const certificate of inUse) {
      const vouchers = this.#vouchers(certificate);
      for (const voucher of vouchers) voucher.neededAt = now;
      if (vouchers.length === 0 && !hasExpired(certificate.anchor)) added.add(certificate.anchor.toString());
    }
    const kept = this.#authorities.filter(
      ({ certificate, neededAt }) =>
        !hasExpired(certificate) && !(this.dropsUnused && now - neededAt > UNUSED_LIMIT_MS),
    );
    if (added.size === 0 && kept.length === this.#authorities.length) return this.#encoded;
    return Buffer.from([...kept.map(({ certificate }) => certificate.toString()), ...added].join('')).toString(
      'base64',
    );
  }

  #vouchers(certificate: Certificate): Authority[] {
    return this.#authorities.filter(
      (known) => !hasExpired(known.certificate) && vouchesFor(known.certificate, certificate),
    );
  }
}
