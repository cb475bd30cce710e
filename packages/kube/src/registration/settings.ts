// Whose settings a webhook's entry gets. Replicas differ while a new config or version reaches them, and the one that changed
// last should stand, or they would overwrite each other without a pause.
import { createHash } from 'node:crypto';
import { canonicalJson, type JsonObject } from '@keelguard/core/object/json';

const DEFERENCE_MS = 30_000;

export interface Settings {
  values: JsonObject;
  /** Stored beside the values. If it is still their hash, a replica wrote them, and nobody has changed them since. */
  hash: string;
}

export class SettingsChoice {
  /** The hash of this replica's settings, and when they were last seen in force. */
  #inForce = { hash: '', at: 0 };

  choose(own: JsonObject, live: Settings, now: number): Settings {
    // Only our own fields, since a later Kubernetes may give defaults to others.
    const hashOf = (values: JsonObject): string => {
      const text = canonicalJson(Object.keys(own).map((field) => values[field] ?? null));
      return createHash('sha256').update(text).digest('hex').slice(0, 16);
    };
    const [hash, liveHash] = [hashOf(own), hashOf(live.values)];
    if (hash === liveHash) this.#inForce = { hash, at: now };
    const defers = live.hash === liveHash && this.#inForce.hash === hash && now - this.#inForce.at < DEFERENCE_MS;
    return defers ? live : { values: { ...live.values, ...own }, hash };
  }
}
