import { isLive } from '../../../object/live.js';
import { show } from '../../../object/show.js';
import type { apiregistration } from '../../../release/types.js';
import {
  atMostOneOf,
  between,
  type Check,
  dnsSubdomain,
  firstOf,
  forbidden,
  letterLabel,
  portNumber,
  required,
  shape,
  when,
} from '../checks/index.js';
import { subjects } from '../subjects.js';

const withoutService = forbidden('without a "service"');

const spec: Check<apiregistration.APIServiceSpec> = shape(
  {
    group: dnsSubdomain,
    version: required(letterLabel),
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

/** The rule for names covers the rest, but lets the name of a live object pass. */
const namedAfterSpec: Check<apiregistration.APIService> = ({ metadata, spec: { version, group = '' } }, site, old) => {
  const expected = `${version}.${group}`;
  if (metadata.generateName !== undefined && metadata.generateName !== expected && metadata.name === expected)
    site.at('metadata', 'generateName').invalid('an APIService is named after its version and group; remove this');
  if (old && isLive(old) && metadata.name !== expected)
    site
      .about(subjects.immutable)
      .at('metadata', 'name')
      .invalid(`the version and group now spell ${show(expected)}; restore them, or create an APIService of that name`);
};

export const apiService: Check<apiregistration.APIService> = firstOf(shape({ spec }), namedAfterSpec);
