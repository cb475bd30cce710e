import { describe, expect, it } from 'vitest';
import { Structural } from '../custom/structural.js';
import { misspeltFor } from './misspelling.js';

const meant = (name, known, value = 'a') =>
  misspeltFor(name, { [name]: value }, new Structural({ properties: { [known]: { type: 'string' } } }), {});

describe('an unknown field', () => {
  it.each([
    ['secretname', 'secretName'],
    ['secret_name', 'secretName'],
    ['secertName', 'secretName'],
    ['perStop', 'preStop'],
    ['secretNName', 'secretName'],
    ['secrtName', 'secretName'],
    ['kmsKeyI', 'kmsKeyId'],
    ['secretNames', 'secretName'],
    ['match', 'matches'],
    ['addresses', 'address'],
    ['caches', 'cache'],
    ['retry', 'retries'],
    ['sekretName', 'secretName'],
  ])('%s is a misspelling of %s', (name, known) => {
    expect(meant(name, known)).toBe(known);
  });

  it.each([
    ['minReplicas', 'maxReplicas'],
    ['httpsProxy', 'httpProxy'],
    ['sqsConfig', 'snsConfig'],
    ['ipv6Subnet', 'ipv4Subnet'],
    ['sha265', 'sha256'],
    ['dataTo', 'data'],
    ['unhealthyThreshold', 'healthyThreshold'],
    ['sources', 'source', ['a']],
  ])('%s may be new beside %s', (name, known, value) => {
    expect(meant(name, known, value)).toBeUndefined();
  });
});
