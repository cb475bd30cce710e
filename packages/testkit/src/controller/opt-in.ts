// What a namespace does to let the controller write.
import { createAccount, type Grant, grant } from '../accounts.js';
import type { ControlPlane } from '../control-plane.js';

export const CONTROLLER_USER = 'system:serviceaccount:keelguard-system:keelguard-controller';

/** A ServiceAccount as which the controller may sync. */
export async function createDeployer(
  plane: ControlPlane,
  namespace: string,
  grants: Grant[],
  name = 'deployer',
): Promise<void> {
  await createAccount(plane, namespace, name, grants);
  const right = { verbs: ['impersonate', 'get'], resources: ['serviceaccounts'], names: [name], namespace };
  await grant(plane, CONTROLLER_USER, `opt-in-${name}`, right);
}

/** Runs the kubectl commands that end a message. With a namespace, as a user who is only its admin. */
export async function runCommandsIn(plane: ControlPlane, message: string, adminOf?: string): Promise<void> {
  const kubectl = async (args: string[]): Promise<void> => {
    const { status, stderr } = await plane.kubectl(args);
    if (status !== 0) throw new Error(`kubectl ${args.join(' ')} failed: ${stderr}`);
  };
  const commands = message.slice(message.indexOf('kubectl ')).split('; ');
  if (adminOf)
    await plane.kubectl(['create', 'rolebinding', 'admin', '-n', adminOf, '--clusterrole=admin', '--user=owner']);
  for (const command of commands) await kubectl([...command.split(' ').slice(1), ...(adminOf ? ['--as=owner'] : [])]);
}
