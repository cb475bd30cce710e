import { dnsSubdomainProblem } from '../../../object/names.js';
import { show } from '../../../object/show.js';
import { firstVersionWith } from '../../../release/release.js';
import type { core } from '../../../release/types.js';
import {
  type Check,
  dataKey,
  dnsSubdomain,
  each,
  exactlyOneOf,
  firstOf,
  ifFeature,
  required,
  shape,
  syntax,
  when,
} from '../checks/index.js';
import { envFieldRef, envResourceFieldRef } from '../fields/downward.js';

const anyPrintableName = syntax((name) => {
  const stray = /[^ -<>-~]/u.exec(name)?.[0];
  return stray && `holds ${show(stray)}, but only printable ASCII characters other than "=" are allowed`;
});

const identifier = syntax((name) => {
  const stray = /[^\w.-]/u.exec(name)?.[0];
  if (stray)
    return `holds ${show(stray)}, but before Kubernetes ${firstVersionWith('RelaxedEnvironmentVariableValidation')} only letters, digits, "-", "_" and "." are allowed`;
  if (/^(?:\d|\.$|\.\.)/.test(name))
    return `must not be ".", or start with ".." or a digit, before Kubernetes ${firstVersionWith('RelaxedEnvironmentVariableValidation')}`;
  return undefined;
});

const variableName: Check<string> = ifFeature('RelaxedEnvironmentVariableValidation', anyPrintableName, identifier);

const keyRef: Check<core.ConfigMapKeySelector> = shape({ name: required(dnsSubdomain), key: required(dataKey) });

const hasSource: Check<core.EnvVarSource> = (source, site) => {
  if (source.fieldRef || source.resourceFieldRef || source.configMapKeyRef || source.secretKeyRef) return;
  const ignored =
    site.release.knows('EnvFiles') && !site.release.has('EnvFiles')
      ? '; "fileKeyRef" is ignored, as its feature is off by default'
      : '';
  site.required(`one of "fieldRef", "resourceFieldRef", "configMapKeyRef" or "secretKeyRef" must be set${ignored}`);
};

const valueFrom: Check<core.EnvVarSource> = firstOf(
  hasSource,
  exactlyOneOf('fieldRef', 'resourceFieldRef', 'configMapKeyRef', 'secretKeyRef'),
  shape({
    fieldRef: envFieldRef,
    resourceFieldRef: envResourceFieldRef,
    configMapKeyRef: keyRef,
    secretKeyRef: keyRef,
  }),
);

const variable: Check<core.EnvVar> = shape(
  { name: required(variableName), valueFrom },
  when(
    ({ value, valueFrom }) => value && valueFrom,
    (_, site) => site.at('valueFrom').invalid('"value" and "valueFrom" exclude each other; keep one of them'),
  ),
);

/** The server reads this name as it does a generateName: a final "-" and the character before it count as a letter. */
const sourceName = syntax((name) => dnsSubdomainProblem(name.replace(/.-$/, 'a')));
const wholeSource: Check<core.ConfigMapEnvSource> = shape({ name: required(sourceName) });

export const env: Check<core.EnvVar[]> = each(variable);

export const envFrom: Check<core.EnvFromSource[]> = each(
  shape(
    { prefix: variableName, configMapRef: wholeSource, secretRef: wholeSource },
    exactlyOneOf('configMapRef', 'secretRef'),
  ),
);
