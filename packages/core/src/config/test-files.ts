// Tests may lie among the policies. Their Namespaces and parameters must not become those of the config.
import type { Found } from '../manifest/background.js';
import { hasExpectation } from '../object/expectation.js';

/** In a file that has both a policy and its tests, only what has an expectation is taken for a test. */
export function withoutTests(file: Found[]): Found[] {
  const isTest = ({ object }: Found): boolean => hasExpectation(object);
  if (!file.some(isTest)) return file;
  const isPolicy = ({ object }: Found): boolean => /AdmissionPolicy(?:Binding)?$/.test(object.kind);
  return file.some(isPolicy) ? file.filter((one) => isPolicy(one) || !isTest(one)) : [];
}
