import { parseIp } from '../../../object/ip.js';
import { show } from '../../../object/show.js';
import type { core, networking } from '../../../release/types.js';
import {
  about,
  absolutePath,
  atLeastOneOf,
  byField,
  type Check,
  dnsLabel,
  dnsSubdomain,
  each,
  exactlyOneOf,
  firstOf,
  onCreate,
  oneOf,
  pathSegment,
  portName,
  portNumber,
  ratcheted,
  required,
  shape,
  syntax,
  when,
  where,
} from '../checks/index.js';
import { serviceNameProblem } from '../name-syntax.js';
import { subjects } from '../subjects.js';
import { hostOrWildcard } from './domain-names.js';

const CLASS_ANNOTATION = 'kubernetes.io/ingress.class';

export const typedReference: Check<core.TypedLocalObjectReference> = shape({
  apiGroup: dnsSubdomain,
  kind: required(pathSegment),
  name: required(pathSegment),
});

const newName: Check<string> = (name, site) => {
  const problem = serviceNameProblem(name, site.release);
  if (problem) site.invalid(`${show(name)} ${problem}`);
};

/** Where a cluster could allow Services whose names start with a digit, an Ingress that has one may keep it. */
const serviceName: Check<string> = firstOf(
  dnsLabel,
  where(({ release }) => release.knows('RelaxedServiceNameValidation'), ratcheted(newName), newName),
);

const noNumber = syntax((name) =>
  /^\d+$/.test(name) ? 'is not a name; put it in "number", without quotes' : undefined,
);

const servicePort: Check<networking.ServiceBackendPort> = about(
  subjects.ports,
  firstOf(exactlyOneOf('name', 'number'), shape({ name: firstOf(noNumber, portName), number: portNumber })),
);

const backend: Check<networking.IngressBackend> = firstOf(
  exactlyOneOf('service', 'resource'),
  shape({ service: shape({ name: required(serviceName), port: servicePort }), resource: typedReference }),
);

const plainPath = syntax((path) => {
  const part = /\/\/|\/\.\.?(?:\/|$)|%2f/i.exec(path)?.[0];
  return part && `holds ${show(part)}, which only a path of type "ImplementationSpecific" may`;
});

const matchedPath: Check<networking.HTTPIngressPath> = shape({
  path: required(firstOf(absolutePath, plainPath), 'write "/" for the root'),
});

const route: Check<networking.HTTPIngressPath> = shape(
  {
    pathType: required(oneOf('Exact', 'Prefix', 'ImplementationSpecific'), '"Prefix" is the usual choice'),
    backend,
  },
  byField('pathType', {
    Exact: matchedPath,
    Prefix: matchedPath,
    ImplementationSpecific: shape({ path: absolutePath }),
  }),
);

const routes: Check<networking.IngressRule> = shape({ http: shape({ paths: required(each(route)) }) });

const noAddress = syntax(
  (host) => parseIp(host) && 'is an IP address, but must be a host name; remove it to match any host',
);

const rule: Check<networking.IngressRule> = shape(
  { host: firstOf(noAddress, hostOrWildcard) },
  when(({ host }) => host?.includes('*'), ratcheted(routes), routes),
);

const spec: Check<networking.IngressSpec> = shape(
  {
    ingressClassName: dnsSubdomain,
    defaultBackend: backend,
    rules: each(rule),
    tls: each(shape({ hosts: each(hostOrWildcard), secretName: ratcheted(dnsSubdomain) })),
  },
  atLeastOneOf('rules', 'defaultBackend'),
);

const classAnnotation: Check<networking.Ingress> = ({ metadata, spec: { ingressClassName } }, site) => {
  const annotated = metadata.annotations?.[CLASS_ANNOTATION];
  if (annotated === undefined || annotated === ingressClassName) return;
  const here = site.at('metadata', 'annotations', { key: CLASS_ANNOTATION });
  if (ingressClassName === undefined) here.deprecated('this annotation is deprecated; use spec.ingressClassName');
  else
    here.invalid(
      `the class is ${show(annotated)} here, but ${show(ingressClassName)} in spec.ingressClassName; remove the annotation`,
    );
};

export const ingress: Check<networking.Ingress> = shape({ spec }, onCreate(classAnnotation));
