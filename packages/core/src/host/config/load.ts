// The one way from a config's file to the rules in force, for every program.
import { type Config, EMPTY_CONFIG } from '../../config/config.js';
import { parseConfig } from '../../config/parse.js';
import type { Policies } from '../../config/policies.js';
import { Source } from '../../manifest/source.js';
import type { KubeObject } from '../../object/identity.js';
import { type ConfigFiles, type ConfigLocation, readConfigFiles } from './files.js';

export interface LoadOptions {
  /** They win over the config's variables. */
  vars?: Config['vars'];
  /** A cluster's policies will be added. */
  expectsPolicies?: boolean;
}

export interface LoadedConfig {
  config: Config;
  /** What its paths are relative to. */
  folder: string;
  files: ConfigFiles;
  /** Its policies, bindings and parameters, as they are written. */
  policyObjects: readonly KubeObject[];
}

/**
 * Runs the config's plugins.
 * @throws UserError
 */
export async function loadConfig(place: ConfigLocation & LoadOptions): Promise<LoadedConfig> {
  return openConfig(await readConfigFiles(place), place);
}

/** @throws UserError */
export async function openConfig(
  files: ConfigFiles,
  { vars = new Map(), expectsPolicies }: LoadOptions = {},
): Promise<LoadedConfig> {
  const { addedRules, mutatingPolicies, notices, objects } = await policiesOf(files);
  const plugged = files.plugins.length > 0 ? await (await import('../plugins/load.js')).loadPlugins(files.plugins) : [];
  const additions = { addedRules: [...addedRules, ...plugged], mutatingPolicies, notices, expectsPolicies };
  const written = files.config
    ? parseConfig(new Source(files.config.file, files.config.text), additions)
    : EMPTY_CONFIG;
  const config = { ...written, vars: new Map([...written.vars, ...vars]) };
  return { config, folder: files.folder, files, policyObjects: objects };
}

async function policiesOf({ policies }: ConfigFiles): Promise<Policies> {
  if (policies.length === 0) return { addedRules: [], notices: [], objects: [] };
  const { readPolicies } = await import('../../config/policies.js');
  return readPolicies(policies.map(({ file, text, named }) => ({ source: new Source(file, text), path: file, named })));
}
