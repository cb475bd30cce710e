// The least that each server's account needs.

import { EMPTY_CONFIG } from '@keelguard/core/config/config';
import { ServerRules } from '@keelguard/core/engine/server-rules';
import { distinctBy } from '@keelguard/core/object/maps';
import { REPORT_RIGHTS } from '../audit/report-writer.js';
import { CANARY_RIGHTS } from '../canary/reconciler.js';
import { secretRight } from '../certificates/secret.js';
import { reservationRight } from '../claims/reservation.js';
import { keyOfRight, type Right } from '../client/rights.js';
import { rightsOnKinds } from '../inventory/kind-rights.js';
import { SERVED_KINDS_RIGHT } from '../inventory/served-kinds.js';
import { electionRights } from '../reconcile/election.js';
import { serviceNamespaceRight } from '../registration/service-namespace.js';
import { REGISTRATION_RIGHTS } from '../registration/webhooks.js';
import { configMapRight, WEBHOOK_CONFIG_MAP } from '../service/config-map.js';
import { SOURCE_RIGHTS } from '../sources/reconciler.js';

/** What the default rules need is always granted, so a replica that has not yet turned them off goes on answering. */
export function webhookRights({ needs }: ServerRules, namespace: string): Right[] {
  const byDefault = new ServerRules(EMPTY_CONFIG).needs;
  const rights = [
    ...rightsOnKinds([...byDefault.read, ...needs.read], ['get', 'list', 'watch']),
    SERVED_KINDS_RIGHT,
    ...REGISTRATION_RIGHTS,
    serviceNamespaceRight(namespace),
    secretRight(namespace),
    configMapRight(namespace, WEBHOOK_CONFIG_MAP),
    reservationRight(namespace),
  ];
  return distinctBy(rights, keyOfRight);
}

export function controllerRights({ needs }: ServerRules, namespace: string): Right[] {
  const rights = [
    ...rightsOnKinds([...needs.checked, ...needs.read], ['list', 'watch']),
    SERVED_KINDS_RIGHT,
    ...REPORT_RIGHTS,
    ...CANARY_RIGHTS,
    ...SOURCE_RIGHTS,
    ...electionRights(namespace),
  ];
  return distinctBy(rights, keyOfRight);
}
