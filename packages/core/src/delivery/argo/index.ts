import type { Tool } from '../tool.js';
import { application } from './application/application.js';
import { applicationSet } from './set/application-set.js';

export const ARGO_TOOLS: readonly Tool[] = [application, applicationSet];
