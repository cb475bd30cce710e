// One config's audit, fed by a watch of each kind that its rules check or read.

import type { ServerRules } from '@keelguard/core/engine/server-rules';
import { groupKind, type Identity, identityKey, typeOf } from '@keelguard/core/object/identity';
import { isTerminating } from '@keelguard/core/object/metadata';
import { matchesKind } from '@keelguard/core/object/rule';
import type { AuditVerdict } from '@keelguard/core/report/policy-report';
import { Audit, type AuditListener } from '@keelguard/core/workflows/audit';
import type { ServedResource } from '../client/discovery.js';
import type { Change } from '../client/list-watch.js';
import { addressAt, type LiveObject, type Resource } from '../client/resource.js';
import { Informers, isOfKinds, watchable } from '../inventory/informers.js';
import type { Service } from '../service/service.js';
import { isOwnReport } from './report-writer.js';

/** Under these the garbage collector takes an object's report away, and would do so again for each new one. */
const COLLECTOR_FINALIZERS = ['foregroundDeletion', 'orphan'];

export interface ScannerListener extends AuditListener {
  /** Verdicts that could not be given may be ready now. */
  onState(): void;
}

export class Scanner {
  readonly #audit: Audit;
  readonly #informers: Informers;

  constructor(
    service: Service,
    private readonly rules: ServerRules,
    private readonly listener: ScannerListener,
  ) {
    this.#audit = new Audit(rules, listener);
    this.#informers = new Informers(service, {
      reader: { server: 'controller', kinds: [...rules.needs.checked, ...rules.needs.read] },
      onChange: (change, resource) => this.#record(change, resource),
      onState: () => this.#noteState(),
    });
  }

  get size(): number {
    return this.#informers.all.reduce((sum, { keys }) => sum + keys.size, 0);
  }

  get unreadableKinds(): number {
    return this.#informers.all.filter(({ failure }) => failure).length;
  }

  keys(): Iterable<string> {
    return this.#audit.keys();
  }

  follow(served: readonly ServedResource[]): void {
    const { checked, read } = this.rules.needs;
    const forClusterScoped = [...checked.filter(({ namespaced }) => !namespaced), ...read];
    const inScope = served.filter((resource) => resource.namespaced || isOfKinds(resource, forClusterScoped));
    this.#informers.follow(watchable(inScope, [...checked, ...read]));
    this.#noteState();
  }

  stop(): void {
    this.#informers.stop();
  }

  /**
   * False while the object's kind cannot be read, and until the kinds that its rules read have been tried: a report would
   * only come and go.
   */
  canJudge(id: Identity): boolean {
    const own = this.#informers.of(groupKind(id));
    if (!own) return true;
    const read = this.rules.kindsReadFor([id]);
    const isAwaited = this.#informers.all.some(
      ({ isFilled, failure, resource }) => !isFilled && !failure && matchesKind(read, typeOf(resource)),
    );
    return own.isFilled && !own.failure && !isAwaited;
  }

  verdictOn(key: string): AuditVerdict | undefined {
    return this.#audit.verdictOn(key, new Date());
  }

  #record({ key, object }: Change, resource: Resource): void {
    if (object && !isOwnReport(object) && !isBeingCollected(object)) this.#audit.record(object, resource.plural);
    else this.#audit.forget(identityKey({ ...typeOf(resource), ...addressAt(resource, key) }));
  }

  #noteState(): void {
    const unread = this.#informers.all.filter(({ isFilled }) => !isFilled).map(({ resource }) => typeOf(resource));
    this.#audit.setUnreadKinds(unread.filter((type) => matchesKind(this.rules.needs.read, type)));
    this.listener.onState();
  }
}

function isBeingCollected(object: LiveObject): boolean {
  return (
    isTerminating(object) && (object.metadata.finalizers ?? []).some((name) => COLLECTOR_FINALIZERS.includes(name))
  );
}
