import { manifest } from './support.js';

export const encrypted = (type = 'str') => `ENC[AES256_GCM,data:c2VjcmV0,iv:aXY=,tag:dGFn,type:${type}]`;
export const SOPS_KEY = `sops:\n  mac: ${encrypted()}\n  version: 3.9.0\n`;
export const sopsSecret = (name, rest) => manifest('Secret', name, rest + SOPS_KEY);
