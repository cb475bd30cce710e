// Finds the actions of a chart's templates at which Helm may have stopped.
import { OPENS_BLOCK, parseTemplate, type Template } from '../../delivery/trace/template-actions.js';
import { Source } from '../../manifest/source.js';

/**
 * The expression that failed, or the first words that a template gave to `fail` or `required`.
 * Helm's line is no help, since for those two it is that of the outermost `include`.
 */
const CLUE = /.*\bat <([^>]+?)(?:\.\.\.)?>:\s|execution error at \([^)]*\):\s+((?:[\w-]+[ .]?){1,6})/s;

export interface Action {
  text: string;
  /** The actions that decide whether it runs, the outermost first. */
  conditions: readonly string[];
}

/** The actions of a file, or of a template that it defines. */
export interface Body {
  name?: string;
  actions: Action[];
}

export interface FailedAction extends Action {
  /** Those of its template that come before it. */
  earlier: Action[];
}

export function bodiesIn(text: string): Body[] {
  const { main, defined } = parseTemplate(new Source('', text));
  return [{ actions: actionsOf(main) }, ...defined.map(([name, body]) => ({ name, actions: actionsOf(body) }))];
}

/** @param texts are those of the chart's files */
export function failedActionsIn(texts: readonly string[], stderr: string): FailedAction[] {
  const [, expression, words] = CLUE.exec(stderr) ?? [];
  if (expression) return actionsWith(expression, texts);
  // The later words may be filled in.
  for (const parts = words?.trim().split(' ') ?? []; parts.length > 0; parts.pop()) {
    const found = actionsWith(parts.join(' '), texts).filter(({ text }) => /\b(?:fail|required)\b|=/.test(text));
    if (found.length > 0) return found;
  }
  return [];
}

function actionsWith(clue: string, texts: readonly string[]): FailedAction[] {
  return texts
    .filter((text) => text.includes(clue))
    .flatMap(bodiesIn)
    .flatMap(({ actions }) =>
      actions.flatMap((action, index) =>
        action.text.includes(clue) ? { ...action, earlier: actions.slice(0, index) } : [],
      ),
    );
}

function actionsOf({ tokens }: Template): Action[] {
  const blocks: string[][] = [];
  return tokens
    .filter(({ isAction }) => isAction)
    .map(({ text }) => {
      const conditions = blocks.flat();
      if (OPENS_BLOCK.test(text)) blocks.push([text]);
      else if (/^else\s/.test(text)) blocks.at(-1)?.push(text);
      else if (text === 'end') blocks.pop();
      return { text, conditions };
    });
}
