import type { Tool } from '../tool.js';
import { application } from './application/application.js';

export const ARGO_TOOLS: readonly Tool[] = [application];
