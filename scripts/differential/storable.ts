// What may be stored: nothing that makes the server call an address, or that judges later requests.
import type { KubeObject } from '../../packages/core/src/object/identity.js';
import { type Json, listAt, stringAt, valueAt } from '../../packages/core/src/object/json.js';

const UNSERVED_GROUP = 'unserved.example.com';

/** A policy's binding is harmless, since no policy that matches anything is stored. */
export function isHarmless(object: KubeObject): boolean {
  switch (object.kind) {
    case 'MutatingWebhookConfiguration':
    case 'ValidatingWebhookConfiguration':
      return listAt(object, 'webhooks').every((webhook) => matchNothing(listAt(webhook, 'rules')));
    case 'MutatingAdmissionPolicy':
    case 'ValidatingAdmissionPolicy':
      return matchNothing(listAt(object, 'spec', 'matchConstraints', 'resourceRules'));
    case 'APIService':
      return !valueAt(object, 'spec', 'service') && stringAt(object, 'spec', 'group') === UNSERVED_GROUP;
    case 'CustomResourceDefinition':
      return !valueAt(object, 'spec', 'conversion', 'webhook') && stringAt(object, 'spec', 'group') !== UNSERVED_GROUP;
    default:
      return true;
  }
}

function matchNothing(rules: Json[]): boolean {
  return rules.every((rule) => listAt(rule, 'apiGroups').every((group) => group === UNSERVED_GROUP));
}
