// Plugins, with the modules that they import, as the files of one flat folder.
import { isBuiltin } from 'node:module';
import { basename } from 'node:path';
import { show } from '../../object/show.js';
import { UserError } from '../../object/user-error.js';
import type { ModuleImport, PluginFiles, PluginModule } from './modules.js';

/**
 * Gives the names of the plugins' own modules.
 * @throws UserError
 */
export function packPlugins(plugins: readonly PluginFiles[], packed: Map<string, string>): string[] {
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
