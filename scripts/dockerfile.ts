// Carries out a Dockerfile's steps with no container engine. A folder stands in for each stage, and this machine's Node for
// its base image, so the base image, the packages that are added to it, and the user are not tried.
import { execSync } from 'node:child_process';
import { cpSync, mkdirSync, readFileSync } from 'node:fs';
import { join, posix, relative } from 'node:path';

export interface Stage {
  root: string;
  workdir: string;
  env: NodeJS.ProcessEnv;
  packages: string[];
  user?: string;
  command?: string[];
}

/** Gives the last stage. */
export function buildWithoutEngine(context: string, scratch: string, env: NodeJS.ProcessEnv): Stage {
  const linesOf = (file: string): string[] => readFileSync(join(context, file), 'utf8').split('\n').filter(Boolean);
  const ignored = linesOf('.dockerignore').map(
    (pattern) =>
      new RegExp(
        `^${pattern.replaceAll('.', '\\.').replace(/\*\*\/|\*/g, (stars) => (stars === '*' ? '[^/]*' : '(?:.*/)?'))}$`,
      ),
  );
  const stages = new Map<string, Stage>();
  let stage: Stage = { root: '', workdir: '', env, packages: [] };
  const inStage = (path: string, { root, workdir } = stage): string => join(root, posix.resolve(workdir, path));

  for (const line of linesOf('Dockerfile').filter((text) => !text.startsWith('#'))) {
    const [instruction, ...words] = line.split(' ');
    const rest = words.join(' ');
    if (instruction === 'FROM') {
      stage = { root: join(scratch, `stage-${stages.size}`), workdir: '/', env: { ...env }, packages: [] };
      stages.set(`--from=${words[2]}`, stage);
    } else if (instruction === 'WORKDIR') {
      stage.workdir = rest;
      mkdirSync(inStage('.'), { recursive: true });
    } else if (instruction === 'COPY') {
      const [from = '', to = ''] = words.slice(-2);
      const earlier = stages.get(words[0] ?? '');
      const filter = (path: string): boolean => !ignored.some((pattern) => pattern.test(relative(context, path)));
      cpSync(earlier ? inStage(from, earlier) : join(context, from), inStage(to), {
        recursive: true,
        ...(!earlier && { filter }),
      });
    } else if (instruction === 'RUN' && rest.includes('apt-get'))
      stage.packages.push(...(/apt-get install (?:--\S+ )*([^&]+) &&/.exec(rest)?.[1]?.split(' ') ?? []));
    else if (instruction === 'RUN') execSync(rest, { cwd: inStage('.'), env: stage.env, stdio: 'pipe' });
    else if (instruction === 'ENV' && /^PATH=[^:]+:\$PATH$/.test(rest))
      stage.env.PATH = `${inStage(rest.split(/[=:]/)[1] ?? '')}:${stage.env.PATH}`;
    else if (instruction === 'USER') stage.user = rest;
    else if (instruction === 'CMD') stage.command = JSON.parse(rest);
    else throw new Error(`Dockerfile: this check cannot carry out "${line}"`);
  }
  return stage;
}
