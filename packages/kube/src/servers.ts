// What both servers are wired from.
export { ConfigMapCopy } from './service/config-map.js';
export { followConfig } from './service/config-reload.js';
export { durationOption, sizeOption } from './service/flags.js';
export { DEFAULT_WEBHOOK_PORT, listen, parsePort } from './service/ports.js';
export { runServer, type ServerFlags, type Started } from './service/server-program.js';
export type { Service } from './service/service.js';
