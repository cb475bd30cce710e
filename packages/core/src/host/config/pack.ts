// A config with its policies and plugins as the files of one flat folder, which is what a ConfigMap can hold.
import { ConfigText } from '../../config/config-text.js';
import { Source } from '../../manifest/source.js';
import { renderStream } from '../../manifest/stream.js';
import { objectAt } from '../../object/json.js';
import { UserError } from '../../object/user-error.js';
import { packPlugins } from '../plugins/pack.js';
import type { LoadedConfig } from './load.js';

export const PACKED_CONFIG = 'keelguard.yaml';
const PACKED_POLICIES = 'policies.yaml';
const NO_CONFIG = 'apiVersion: keelguard.dev/v1alpha1\nkind: Config\n';
const MAX_BYTES = 2 ** 20;

/**
 * The text of each file, by its name.
 * @throws UserError for what a ConfigMap cannot hold
 */
export function packConfig(loaded: LoadedConfig): Record<string, string> {
  const { files, policyObjects } = loaded;
  if (!files.config) return { [PACKED_CONFIG]: NO_CONFIG };
  const packed = new Map([[PACKED_CONFIG, files.config.text]]);
  if (policyObjects.some(({ kind }) => kind === 'Secret'))
    throw new UserError(
      "the policies' files hold a Secret, which has no place in a ConfigMap; apply it to the cluster instead",
    );
  if (policyObjects.length > 0) packed.set(PACKED_POLICIES, renderStream(policyObjects));
  const plugins = packPlugins(files.plugins, packed);
  if (files.policies.length + plugins.length > 0)
    packed.set(PACKED_CONFIG, rewritten(loaded, packed.has(PACKED_POLICIES) ? [PACKED_POLICIES] : [], plugins));

  const bytes = [...packed].reduce((sum, [name, text]) => sum + name.length + Buffer.byteLength(text), 0);
  if (bytes <= MAX_BYTES) return Object.fromEntries(packed);
  const what = packed.size > 1 ? ', with its policies and plugins,' : '';
  throw new UserError(`${files.config.file}${what} is larger than the 1 MiB that a ConfigMap can hold`);
}

function rewritten({ config, files }: LoadedConfig, policies: string[], plugins: string[]): string {
  const written = objectAt(new ConfigText(new Source(PACKED_CONFIG, files.config?.text ?? '')).value);
  // Read as numbers, versions would lose a final zero.
  const vars = config.vars.size > 0 ? Object.fromEntries(config.vars) : undefined;
  const kubernetesVersion = config.kubernetesVersions.join(',') || undefined;
  return renderStream([{ ...written, kubernetesVersion, vars, policies, plugins }]);
}
