// Follows one of Keelguard's own kinds, whose CRD may come late, or never.
import type { Change } from '../client/list-watch.js';
import type { Resource } from '../client/resource.js';
import { Feeds } from '../inventory/feeds.js';
import type { ServedKinds } from '../inventory/served-kinds.js';
import type { Service } from '../service/service.js';

export class OwnKindWatch {
  readonly #feeds: Feeds;
  #wasServed = true;

  constructor(
    private readonly service: Service,
    private readonly served: ServedKinds,
    private readonly resource: Resource,
    onChange: (change: Change) => void,
  ) {
    this.#feeds = new Feeds(service, { onChange });
  }

  followServedKinds(): void {
    const isServed = this.served.serves(this.resource);
    this.#feeds.follow(isServed ? [this.resource] : []);
    if (this.#wasServed && !isServed)
      this.service.log.warn(
        `the cluster does not serve ${this.resource.kind}; "keelguard install --crds-only" prints its CRD`,
      );
    this.#wasServed = isServed;
  }
}
