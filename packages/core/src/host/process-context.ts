export type Environment = Readonly<Record<string, string | undefined>>;

/** Where a command was started, and so where the programs that it starts run. */
export interface ProcessContext {
  cwd: string;
  /** Its PATH has git and the renderers. */
  env: Environment;
}
