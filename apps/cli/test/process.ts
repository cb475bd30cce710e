import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { root } from './support.js';

/** The built program, for what only a process can show. */
export function startKeelguard(args, kubeconfig, input) {
  const child = spawn(process.execPath, [join(root, 'dist/keelguard.js'), ...args], {
    env: { KUBECONFIG: kubeconfig },
  });
  child.stdin.on('error', () => {}).end(input);
  const ended = Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]);
  return { child, result: ended.then(([stdout, stderr, [status]]) => ({ status, stdout, stderr })) };
}

/** A config with a rule that sends its own process a SIGINT, and then never returns. */
export const INTERRUPTING_PLUGIN = {
  'keelguard.yaml': 'apiVersion: keelguard.dev/v1alpha1\nkind: Config\nplugins: [./rules.mjs]\n',
  'rules.mjs': `export default [{
    id: 'acme/endless', severity: 'error', description: 'Never ends.', remedy: 'Press Ctrl-C.', checks: [{ group: '', kind: 'ConfigMap' }],
    check() { process.kill(process.pid, 'SIGINT'); for (;;); },
  }];`,
};
