// A config with its policies and plugins as the files of one flat folder, which is what a ConfigMap can hold.
import { isBuiltin } from 'node:module';
import { basename } from 'node:path';
import { ConfigText } from '../config/config-text.js';
import { Source } from '../manifest/source.js';
import { renderStream } from '../manifest/stream.js';
import { objectAt } from '../object/json.js';
import { UserError } from '../user-error.js';
import { show } from '../wording/show.js';
import type { LoadedConfig } from './load-config.js';
import type { ModuleImport, PluginModule } from './plugins/modules.js';

export const PACKED_CONFIG = 'keelguard.yaml';
const PACKED_POLICIES = 'policies.yaml';
const NO_CONFIG = 'apiVersion: keelguard.dev/v1alpha1\nkind: Config\n';
const MAX_BYTES = 2 ** 20;

/**
 * By the files' names.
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

/** Gives the names of the plugins' own modules. */
function packPlugins(plugins: LoadedConfig['files']['plugins'], packed: Map<string, string>): string[] {
  const names = new Map<string, string>();
  const nameOf = ({ location }: PluginModule): string => {
    // With no package.json beside it, only the ending says that a file is an ES module.
    const plain = basename(location)
      .replace(/[^\w.-]/g, '_')
      .replace(/\.js$/, '.mjs')
      .replace(/\.ts$/, '.mts')
      .slice(-200);
    const name = names.get(location) ?? `plugin-${names.size + 1}-${plain}`;
    names.set(location, name);
    return name;
  };
  return plugins.map((modules) => {
    for (const module of modules) {
      if (!module.isEsm) throw unpackable(module, 'is no ES module, so its imports cannot be followed');
      const name = nameOf(module);
      let { text } = module;
      for (const imported of module.imports.toSorted((a, b) => b.start - a.start)) {
        const target = modules[imported.target ?? -1];
        if (target) text = `${text.slice(0, imported.start)}'./${nameOf(target)}'${text.slice(imported.end)}`;
        else assertProvided(imported, module);
      }
      packed.set(name, text);
    }
    return `./${nameOf(modules[0])}`;
  });
}

function assertProvided({ specifier }: ModuleImport, module: PluginModule): void {
  if (specifier === undefined) throw unpackable(module, 'imports a name that it computes');
  if (specifier !== 'keelguard' && !isBuiltin(specifier))
    throw unpackable(module, `imports ${show(specifier)}, which the servers do not have`);
}

function unpackable({ file }: PluginModule, why: string): UserError {
  return new UserError(
    `${file} ${why}; for a ConfigMap, bundle the plugin into one ES module that leaves out only "keelguard"`,
  );
}

function rewritten({ config, files }: LoadedConfig, policies: string[], plugins: string[]): string {
  const written = objectAt(new ConfigText(new Source(PACKED_CONFIG, files.config?.text ?? '')).value);
  // Read as numbers, 1.30 and 1.10 would lose their last digit.
  const vars = config.vars.size > 0 ? Object.fromEntries(config.vars) : undefined;
  return renderStream([{ ...written, kubernetesVersion: config.kubernetesVersion, vars, policies, plugins }]);
}
