#!/usr/bin/env node
import { runServer } from '@keelguard/kube/service/server-program';
import { addWebhookOptions, type WebhookFlags } from './flags.js';
import { start } from './start.js';

await runServer<WebhookFlags>({
  name: 'keelguard-webhook',
  description: "Keelguard's rules and stamps at admission",
  addOptions: addWebhookOptions,
  namespaceIn: ({ service }) => (service && 'service' in service ? service.service.namespace : undefined),
  start,
});
