import { letterLabelProblem } from '../../../object/names.js';
import type { apiregistration } from '../../../schema/built-in/types.js';
import {
  about,
  atMostOneOf,
  between,
  type Check,
  dnsSubdomain,
  forbidden,
  portNumber,
  required,
  shape,
  syntax,
  when,
} from '../checks/index.js';
import * as subjects from '../subjects.js';

const withoutService = forbidden('without a "service"');

const spec: Check<apiregistration.APIServiceSpec> = shape(
  {
    group: dnsSubdomain,
    version: required(syntax(letterLabelProblem)),
    groupPriorityMinimum: required(between(1, 20_000)),
    versionPriority: required(between(1, 1000)),
    service: shape({ name: required(), namespace: required(), port: portNumber }),
  },
  when(({ version }) => version !== 'v1', shape({ group: required(undefined, 'the core group has only "v1"') })),
  when(
    ({ service }) => service,
    atMostOneOf('caBundle', 'insecureSkipTLSVerify'),
    shape({ caBundle: withoutService, insecureSkipTLSVerify: withoutService }),
  ),
);

export const apiService: Check<apiregistration.APIService> = about(subjects.value, shape({ spec }));
