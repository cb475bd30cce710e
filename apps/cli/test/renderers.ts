import { delimiter } from 'node:path';
import { findTool, ProgramsMissingError } from '@keelguard/testkit';
import { manifest } from './support.js';

async function findPaths() {
  try {
    const [helm, helm3, kustomize] = await Promise.all(['helm', 'helm3', 'kustomize'].map((name) => findTool(name)));
    return { 'Helm 4': [helm, kustomize].join(delimiter), 'Helm 3': [helm3, kustomize].join(delimiter) };
  } catch (error) {
    if (!(error instanceof ProgramsMissingError) || process.env.CI === 'true') throw error;
    process.stderr.write(`\n*** RENDERING TESTS SKIPPED: ${error.message} ***\n\n`);
    return undefined;
  }
}

/** A PATH with Kustomize for each major version of Helm. */
export const rendererPaths = await findPaths();
export const PATH = rendererPaths?.['Helm 4'];

export const chartFile = (name, rest = '') => `apiVersion: v2\nname: ${name}\nversion: 1.0.0\n${rest}`;
export const configMap = (name, rest) => manifest('ConfigMap', name, rest);
export const component = (rest) => `apiVersion: kustomize.config.k8s.io/v1alpha1\nkind: Component\n${rest}`;
