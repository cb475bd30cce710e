// Runs a control plane to try things on, until Ctrl-C. Usage: npm run cluster
import { dirname } from 'node:path';
import { findPrograms, ProgramsMissingError, startControlPlane } from '../packages/testkit/src/index.js';

try {
  const programs = await findPrograms({ version: process.env.KEELGUARD_TEST_KUBERNETES });
  const plane = await startControlPlane(programs, { controllers: programs.controllerManager !== undefined });
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.once(signal, () => plane.stop());
  console.error(`Kubernetes ${plane.version} is running at ${plane.api.url}, with no nodes. In another terminal:`);
  console.log(`export KUBECONFIG=${plane.kubeconfig}`);
  console.error(`Its kubectl is in ${dirname(programs.kubectl)}. Ctrl-C stops it, and deletes its data.`);
} catch (error) {
  if (!(error instanceof ProgramsMissingError)) throw error;
  console.error(error.message);
  process.exitCode = 2;
}
