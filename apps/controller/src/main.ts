#!/usr/bin/env node
import { runServer } from '@keelguard/kube/service/server-program';
import { addControllerOptions, type ControllerFlags } from './flags.js';
import { start } from './start.js';

await runServer<ControllerFlags>({
  name: 'keelguard-controller',
  description: 'Audits a cluster, judges its canaries, and keeps its sources in sync',
  addOptions: addControllerOptions,
  // The build puts it beside this file.
  start: (flags, service, waitingFor) =>
    start({ ...flags, syncProgram: new URL('keelguard-controller-sync.mjs', import.meta.url) }, service, waitingFor),
});
