// Plugins that are hard on a server. Each has one rule, for ConfigMaps.

const pluginOf = (id: string, head: string, check: string): string => `
${head}
export default [{ id: '${id}', severity: 'error', checks: [{ group: '', kind: 'ConfigMap' }], check: ${check} }];`;

/** Each is a function of a text that must stay out of the log. */
export const STRAY_ERRORS: Record<string, { code: string; logged: RegExp }> = {
  'a rejection': { code: 'async (text) => { throw new RangeError(text); }', logged: /unhandled RangeError/ },
  'a rejection with no frame of theirs': { code: '(text) => readFile(text)', logged: /unhandled Error/ },
  'a rejection with a text': { code: '(text) => Promise.reject(text)', logged: /a thrown value/ },
  'a throw in a timer': { code: '(text) => setTimeout(JSON.parse, 1, text)', logged: /unhandled SyntaxError/ },
  'a throw in a microtask': {
    code: '(text) => queueMicrotask(() => { throw Object.assign(new TypeError(), { name: text }); })',
    logged: /unhandled TypeError/,
  },
  'a rethrow in a microtask': {
    code: '(text) => readFile(text).catch((error) => queueMicrotask(() => { throw error; }))',
    logged: /unhandled Error/,
  },
  'process.exit in a timer': { code: '() => setTimeout(process.exit)', logged: /called process\.exit/ },
};

/** It causes the one that `data.stray` names, with `data.secret`, and refuses `data.refuse`. */
export const strayPlugin = pluginOf(
  'team/stray',
  `import { readFile } from 'node:fs/promises';
const causes = { ${Object.entries(STRAY_ERRORS).map(([name, { code }]) => `'${name}': ${code}`)} };`,
  `({ data }) => {
    causes[data?.stray]?.(data.secret);
    return data?.refuse ? [{ message: 'refused' }] : [];
  }`,
);

/**
 * It keeps the thread for `data.ms` milliseconds, and makes the file `data.gate` and waits until that is gone.
 * It warns of every ConfigMap, so the log has their order, and claims `data.claim`.
 */
export const slowPlugin = pluginOf(
  'team/slow',
  `import { existsSync, writeFileSync } from 'node:fs';`,
  `({ data }) => {
    if (data?.gate) writeFileSync(data.gate, '');
    while (data?.gate && existsSync(data.gate)) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 5);
    for (const end = performance.now() + Number(data?.ms ?? 0); performance.now() < end; );
    return [{ message: 'seen', severity: 'warning' }];
  },
  claims: ({ data }) => (data?.claim ? [{ key: data.claim, field: ['data'] }] : [])`,
);
