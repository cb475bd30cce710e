import { isRuntimeLimit } from '../../object/runtime-limit.js';
import { CompileError, parse, positionOf } from '../syntax/index.js';
import { allows, type Checked, type Environment } from './checked.js';
import { Checker } from './checker.js';
import { checkLiterals } from './literals.js';

/** Compiles as the API server does. `problem` tells the first fault and its place. The result's type is the caller's to judge. */
export function typeCheck(source: string, environment: Environment): Checked | { problem: string } {
  try {
    const dialect = {
      allows: allows.bind(undefined, environment),
      hasBindings: environment.hasBindings,
      hasQuotedFields: environment.release.has('celAllowsQuotedFields'),
    };
    const checked = new Checker(environment).whole(parse(source, dialect));
    checkLiterals(checked, environment);
    return checked;
  } catch (error) {
    if (isRuntimeLimit(error)) return { problem: 'its types are nested too deeply to check' };
    if (!(error instanceof CompileError)) throw error;
    const { line, column } = positionOf(source, error.offset);
    return {
      problem: `at ${source.trimEnd().includes('\n') ? `line ${line}, ` : ''}column ${column}, ${error.message}`,
    };
  }
}
