import type { Identity } from '../../object/identity.js';

/** False for reviews and bindings, which the server acts on and forgets. They need no name of their own. */
export function isStored({ group, kind }: Identity): boolean {
  return group !== 'authentication.k8s.io' && group !== 'authorization.k8s.io' && !(group === '' && kind === 'Binding');
}
