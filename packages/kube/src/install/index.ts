export { type InstallOptions, webhookManifests } from './webhook.js';
