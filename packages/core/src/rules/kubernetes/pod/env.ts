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
  required,
  shape,
  syntax,
  when,
} from '../checks/index.js';
import { envFieldRef, envResourceFieldRef } from '../fields/downward.js';
import { withoutParentSteps } from '../storage/paths.js';
import { eachContainer } from './each-container.js';
import { volumesByName } from './mounts.js';
import { describeAbsent } from './unknown-name.js';
import { whileOff } from './while-off.js';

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

const variableName: Check<string> = firstOf(
  whileOff('RelaxedEnvironmentVariableValidation', identifier),
  anyPrintableName,
);

const keyRef: Check<core.ConfigMapKeySelector> = shape({ name: required(dnsSubdomain), key: required(dataKey) });

const fileKeyRef: Check<core.FileKeySelector> = shape({
  volumeName: required(),
  path: required(withoutParentSteps),
  key: required(anyPrintableName),
});

const SOURCES = ['fieldRef', 'resourceFieldRef', 'configMapKeyRef', 'secretKeyRef'] as const;

const valueFrom: Check<core.EnvVarSource> = firstOf(
  when(
    ({ fileKeyRef }, site) => fileKeyRef || site.release.has('EnvFiles'),
    exactlyOneOf(...SOURCES, 'fileKeyRef'),
    exactlyOneOf(...SOURCES),
  ),
  shape({
    fieldRef: envFieldRef,
    resourceFieldRef: envResourceFieldRef,
    configMapKeyRef: keyRef,
    secretKeyRef: keyRef,
    fileKeyRef,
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

export const envFilesAreInEmptyDirs: Check<core.PodSpec> = (spec, podSite) => {
  let volumes: ReturnType<typeof volumesByName> | undefined;
  eachContainer(spec, podSite, ({ env: variables }, owner) => {
    variables?.forEach(({ valueFrom }, index) => {
      const name = valueFrom?.fileKeyRef?.volumeName;
      if (!name) return;
      volumes ??= volumesByName(spec);
      const site = owner.at('env', index, 'valueFrom', 'fileKeyRef', 'volumeName');
      const volume = volumes.get(name);
      if (!volume) site.notFound(describeAbsent('volume', name, volumes.keys()));
      else if (!volume.emptyDir)
        site.invalid(`the volume ${show(name)} is no emptyDir, and only one of those can hold a file of variables`);
    });
  });
};
