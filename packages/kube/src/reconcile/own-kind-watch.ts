// Follows one of Keelguard's own kinds, whose CRD may come late, or never.
import type { Change } from '../client/list-watch.js';
import type { LiveObject, Resource } from '../client/resource.js';
import { Informers } from '../inventory/informers.js';
import type { ServedKinds } from '../inventory/served-kinds.js';
import type { Service } from '../service/service.js';

export class OwnKindWatch<Live extends LiveObject> {
  readonly #informers: Informers<Live>;
  #wasServed = true;

  constructor(
    private readonly service: Service,
    private readonly served: ServedKinds,
    private readonly resource: Resource<Live>,
    onChange: (change: Change<Live>) => void,
  ) {
    this.#informers = new Informers(service, { onChange });
  }

  followServedKinds(): void {
    const isServed = this.served.serves(this.resource);
    this.#informers.follow(isServed ? [this.resource] : []);
    if (this.#wasServed && !isServed)
      this.service.log.warn(
        `the cluster does not serve ${this.resource.kind}; "keelguard install --crds-only" prints its CRD`,
      );
    this.#wasServed = isServed;
  }
}
