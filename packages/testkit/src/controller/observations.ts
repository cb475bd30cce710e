// What the controller has written, as seen from outside.
import type { ControlPlane } from '../control-plane.js';
import type { FaultProxy } from '../proxy.js';

export const REPORTS = '/apis/wgpolicyk8s.io/v1alpha2';

interface Report {
  scope?: { name: string };
  results?: { result: string; policy: string; properties: { field: string } }[];
}

/** Each report's results, by the name in its scope. With no namespace, of the ClusterPolicyReports. */
export async function reportsIn(plane: ControlPlane, namespace?: string): Promise<Record<string, string[]>> {
  const { items } = await plane.api.get<{ items: Report[] }>(
    namespace ? `${REPORTS}/namespaces/${namespace}/policyreports` : `${REPORTS}/clusterpolicyreports`,
  );
  const linesOf = ({ results = [] }: Report): string[] =>
    results.map(({ result, policy, properties }) => `${result} ${policy} ${properties.field}`);
  return Object.fromEntries(items.map((report) => [report.scope?.name, linesOf(report)]));
}

/** All but those to a Lease. */
export function writesThrough({ requests }: FaultProxy): string[] {
  return requests
    .filter(({ method, path }) => method !== 'GET' && !path.includes('/leases'))
    .map(({ method, path }) => `${method} ${path}`);
}
