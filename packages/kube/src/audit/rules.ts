import type { Config } from '@keelguard/core/config/config';
import { ServerRules } from '@keelguard/core/engine/server-rules';

/** A stored object is past mutation, so the audit needs no rights on what mutating policies read. */
export function auditRules(config: Config): ServerRules {
  return new ServerRules({ ...config, mutatingPolicies: [] });
}
