import { parseNamespace } from '@keelguard/core/object/namespace';
import { parsedAs, UserError } from '@keelguard/core/object/user-error';
import { DEFAULT_KUBERNETES_VERSION, parseKubernetesVersions } from '@keelguard/core/release/version';
import type { Command } from 'commander';
import { repeatable } from './flags.js';

export interface JudgingFlags {
  crds?: string[];
  schemaLocation?: string[];
  existing?: string[];
  config?: string;
  kubernetesVersion?: string[];
  /** Those of --kubernetes-version. */
  writtenVersions?: string[];
  namespace?: string;
}

/** What the manifests of a check or a test are judged by. */
export function addJudgingOptions(command: Command): Command {
  const paths = repeatable((path) => [path]);
  return command
    .option('--crds <path>', 'CRDs to validate against (repeatable); CRDs in the input count too', paths)
    .option(
      '--schema-location <location>',
      "a folder or URL of JSON schemas, or kubeconform's template (repeatable)",
      paths,
    )
    .option('--existing <path>', 'objects already in the cluster (repeatable); they are not checked', paths)
    .option('--config <file>', 'default: keelguard.yaml in the working folder, if there')
    .option(
      '--kubernetes-version <versions>',
      `one, or several with commas; default: the config's, else ${DEFAULT_KUBERNETES_VERSION}`,
      repeatable(parsedAs('--kubernetes-version', parseKubernetesVersions)),
    )
    .on('option:kubernetes-version', (text: string) =>
      command.setOptionValue('writtenVersions', [...(command.opts().writtenVersions ?? []), ...text.split(/\s*,\s*/)]),
    )
    .option('--namespace <namespace>', 'for objects that name none', parsedAs('--namespace', parseNamespace))
    .option('-n <namespace>', 'the same, unless it is only digits')
    .on('option:n', (text: string) => command.setOptionValue('namespace', parseShortNamespace(text)));
}

/** kubeconform's -n is a number of workers. As a namespace it would part objects from those that they clash with. */
function parseShortNamespace(text: string): string {
  if (!/^\d+$/.test(text)) return parsedAs('--namespace', parseNamespace)(text);
  throw new UserError(
    `-n ${text} is ambiguous; give --threads ${text} for a number of threads, or --namespace ${text} for a namespace`,
  );
}
