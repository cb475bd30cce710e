// `keelguard check` as a function, for text and objects that a program already has.
import { parseKindName } from '../../config/kind-name.js';
import { type LabelSelector, parseSelector } from '../../labels/selector.js';
import { isAbsent } from '../../object/json.js';
import { parseNamespace } from '../../object/namespace.js';
import { UserError } from '../../object/user-error.js';
import { parseKubernetesVersions } from '../../release/version.js';
import { toReport } from '../../report/json.js';
import { assertFoundDocuments } from '../../report/notices.js';
import type { Report } from '../../report/report.js';
import { bundledCatalogue } from '../../schema/catalogue/bundled.js';
import { assertKnownOptions, type Manifest, type RuleOptions, toFiles, toInput } from '../library-input.js';
import { checkFiles } from './check-files.js';

export type { Manifest, NamedText } from '../library-input.js';

export interface CheckOptions extends RuleOptions {
  /** CRDs among the manifests count too. */
  crds?: Manifest | readonly Manifest[];
  /** Objects already in the cluster: inventory and old versions, not checked. */
  existing?: Manifest | readonly Manifest[];
  /** One, or several for one report on all of them. */
  kubernetesVersion?: string | readonly string[];
  namespace?: string;
  selector?: string | LabelSelector;
  /** `Kind` or `Kind.group`. */
  skip?: readonly string[];
}

const OPTION_NAMES: string[] = [
  'crds',
  'existing',
  'config',
  'kubernetesVersion',
  'namespace',
  'selector',
  'skip',
  'rules',
  'policies',
  'now',
] satisfies (keyof CheckOptions)[];

/**
 * Reads no file and reaches no network. A fault in the manifests is a finding, never an exception.
 * @throws UserError for a bad option, or if there is no document at all
 */
export function check(manifests: Manifest | readonly Manifest[], options: CheckOptions = {}): Report {
  assertKnownOptions(options, OPTION_NAMES);
  const { crds, existing, kubernetesVersion, namespace, selector } = options;
  if (!Array.isArray(options.skip ?? [])) throw new UserError('the option "skip" must be an array');
  const input = toInput(manifests, options);
  const [configured] = input.config.crds;
  if (configured)
    throw new UserError(`${configured.place}: crds: check() reads no files; pass the CRDs in its "crds" option`);

  const result = checkFiles({
    ...input,
    catalogues: [bundledCatalogue],
    crds: isAbsent(crds) ? undefined : toFiles(crds, 'crds'),
    existing: isAbsent(existing) ? undefined : toFiles(existing, 'existing'),
    kubernetesVersions:
      kubernetesVersion === undefined ? undefined : parseKubernetesVersions(String(kubernetesVersion)),
    namespace: namespace === undefined ? undefined : parseNamespace(namespace),
    selector: isAbsent(selector) ? undefined : parseSelector(selector),
    skip: options.skip?.map(parseKindName),
  });
  assertFoundDocuments(result, 'the input');
  return toReport(result);
}
