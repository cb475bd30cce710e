import type { Command } from 'commander';
import { repeatable } from './flags.js';

export interface RenderFlags {
  values?: string[];
  release?: string;
  allowRemote?: boolean;
  cache: boolean;
}

/** What every command that renders charts and kustomizations takes. */
export function addRenderOptions(command: Command): Command {
  return command
    .option(
      '--values <file>',
      "a chart's values (repeatable)",
      repeatable((path) => [path]),
    )
    .option('--release <name>', "a chart's release; default: the source of a sync, else release-name")
    .option('--allow-remote', 'download the charts, sources, bases and schemas that the input needs into the cache')
    .option('--no-cache', 'neither read nor write the cache of downloads');
}
