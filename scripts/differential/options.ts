import { randomBytes } from 'node:crypto';
import { parseArgs } from 'node:util';
import { UserError } from '../../packages/core/src/object/user-error.js';
import { isFeatureGate } from '../../packages/core/src/release/feature-gates.js';
import { parseKubernetesVersion } from '../../packages/core/src/release/version.js';
import type { AdmissionOptions } from './admission/run.js';
import { LEAST_CAUGHT_PERCENT as LEAST_CAUGHT_AT_ADMISSION } from './admission/tally.js';
import type { RunOptions } from './run.js';
import { LEAST_CAUGHT_PERCENT } from './tally.js';

const DEFAULT_CASES = 5000;

export const HELP = `Usage: npm run differential -- [options]

Changes valid manifests, asks a real API server on loopback and Keelguard's check,
and prints where they disagree.

  --kubernetes-version V  default: that of the server in KUBEBUILDER_ASSETS or on PATH, else the newest on conda-forge
  --feature-gates A=true  gates to switch, in the server and in Keelguard; may be repeated
  --cases N               changed objects; the unchanged seeds come on top (default: ${DEFAULT_CASES})
  --changes N             changes in each of them, to fields near each other (default: 1)
  --seed TEXT             the same seed and options give the same cases (default: a new one)
  --kinds A,B             only seeds of these kinds, such as Pod,Deployment
  --only create|update    default: both
  --manifests PATH        other seeds: a file, a folder, or a .jsonl file whose lines are manifests or hold
                          one under "object" (not those with "valid": false); may be repeated
  --crds PATH             the CRDs of the custom resources among them; may be repeated
  --out FILE              writes every disagreement, with its objects, as JSON lines
  --admission             instead puts generated pods, workloads, claims and Services into namespaces with
                          generated Pod Security levels, LimitRanges and quotas; needs kube-controller-manager
  --workloads N           with --admission, how many of the cases are workloads (default: a tenth)
  -h, --help

Exits with 1 on a false alarm, a crash, less than ${LEAST_CAUGHT_PERCENT}% caught (${LEAST_CAUGHT_AT_ADMISSION}% with --admission), or if the server
refuses a built-in seed, and with 2 if it cannot run. Warnings and defaults are listed, and do not decide.
`;

export interface Options extends RunOptions, AdmissionOptions {
  admission?: boolean;
  kubernetesVersion?: string;
  out?: string;
  help: boolean;
}

const FLAGS = {
  'kubernetes-version': { type: 'string' },
  'feature-gates': { type: 'string', multiple: true },
  cases: { type: 'string' },
  changes: { type: 'string' },
  seed: { type: 'string' },
  kinds: { type: 'string', multiple: true },
  only: { type: 'string' },
  manifests: { type: 'string', multiple: true },
  crds: { type: 'string', multiple: true },
  out: { type: 'string' },
  admission: { type: 'boolean' },
  workloads: { type: 'string' },
  help: { type: 'boolean', short: 'h' },
} as const;

/** @throws UserError */
export function parseOptions(args: string[]): Options {
  const { cases = String(DEFAULT_CASES), changes = '1', only, kinds, manifests, crds, out, ...flags } = readFlags(args);
  if (!/^\d+$/.test(cases)) throw new UserError(`--cases takes a whole number, not ${JSON.stringify(cases)}`);
  if (!/^[1-9]\d*$/.test(changes))
    throw new UserError(`--changes takes a whole number above 0, not ${JSON.stringify(changes)}`);
  if (only !== undefined && only !== 'create' && only !== 'update')
    throw new UserError(`--only takes create or update, not ${JSON.stringify(only)}`);
  if (crds && !manifests) throw new UserError('--crds needs --manifests, with custom resources to change');
  const { admission, workloads } = flags;
  if (admission && (only || kinds || manifests || changes !== '1'))
    throw new UserError(
      '--admission generates its own objects, so it takes no --changes, --kinds, --only or --manifests',
    );
  if (workloads !== undefined && !(admission && /^\d+$/.test(workloads) && Number(workloads) <= Number(cases)))
    throw new UserError('--workloads needs --admission, and takes a whole number up to that of --cases');
  return {
    admission,
    workloads: workloads === undefined ? undefined : Number(workloads),
    kubernetesVersion: flags['kubernetes-version'] && parseKubernetesVersion(flags['kubernetes-version']),
    featureGates: Object.fromEntries(flags['feature-gates']?.flatMap((list) => list.split(',')).map(parseGate) ?? []),
    cases: Number(cases),
    changes: Number(changes),
    seed: flags.seed ?? randomBytes(4).toString('hex'),
    kinds: kinds?.flatMap((list) => list.split(',')),
    help: flags.help ?? false,
    only,
    manifests,
    crds,
    out,
  };
}

function parseGate(setting: string): [gate: string, isOn: boolean] {
  const [, gate = '', state] = /^(\w+)=(true|false)$/.exec(setting) ?? [];
  if (isFeatureGate(gate)) return [gate, state === 'true'];
  throw new UserError(
    `--feature-gates takes GATE=true or GATE=false, with a gate that Keelguard names, not ${JSON.stringify(setting)}`,
  );
}

function readFlags(args: string[]): ReturnType<typeof parseArgs<{ options: typeof FLAGS }>>['values'] {
  try {
    return parseArgs({ args, options: FLAGS }).values;
  } catch (error) {
    throw new UserError(`${error instanceof Error ? error.message : error}; see --help`);
  }
}
