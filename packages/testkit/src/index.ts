export { createAccount, type Grant } from './accounts.js';
export type { Api, ApiResponse } from './api.js';
export { createSelfSigned } from './certificates.js';
export { type ControlPlane, startControlPlane } from './control-plane.js';
export { type GitTree, Repository, startGitServer } from './git.js';
export { isolatedEnvironment, type ProgramResult, runKubectl } from './kubectl.js';
export { findPrograms, findRenderer, type Programs, ProgramsMissingError, RELEASES } from './programs.js';
export { type FaultProxy, type Interceptor, type ProxiedRequest, startProxy } from './proxy.js';
export { type FileTree, writeTemporaryTree } from './scratch.js';
