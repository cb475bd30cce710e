// Probes and lifecycle hooks.

import type { core } from '../../../release/types.js';
import {
  about,
  type Check,
  each,
  exactlyOneOf,
  firstOf,
  forbidden,
  matching,
  nonNegative,
  oneOf,
  portNumber,
  portNumberOrName,
  positive,
  required,
  shape,
  unlessFeature,
} from '../checks/index.js';
import { needsGate } from '../needs-gate.js';
import { subjects } from '../subjects.js';
import { eachContainer } from './each-container.js';
import { whileOff } from './while-off.js';

const HOOKS = ['postStart', 'preStop'] as const;

const exec: Check<core.ExecAction> = shape({ command: required() });
const tcpSocket: Check<core.TCPSocketAction> = shape({ port: required(portNumberOrName) });

const http2IsPlain: Check<core.HTTPGetAction> = ({ protocol, scheme, host }, site) => {
  if (protocol !== 'HTTP2') return;
  if (scheme === 'HTTPS') site.at('protocol').invalid('"HTTP2" works only with the scheme "HTTP"; change one of them');
  else if (host) site.at('host').invalid('"HTTP2" works only with the pod\'s own address; remove the host');
};

const httpGet: Check<core.HTTPGetAction> = shape(
  {
    port: required(portNumberOrName),
    scheme: oneOf('HTTP', 'HTTPS'),
    protocol: oneOf('HTTP1', 'HTTP2'),
    httpHeaders: each(
      shape({
        name: required(matching(/^[A-Za-z0-9-]+$/, 'a header\'s name, which has only letters, digits and "-"')),
      }),
    ),
  },
  http2IsPlain,
);

const action: Check<core.Probe> = firstOf(
  exactlyOneOf('exec', 'httpGet', 'tcpSocket', 'grpc'),
  shape({ exec, httpGet, tcpSocket, grpc: shape({ port: required(portNumber), mode: oneOf('Plaintext', 'TLS') }) }),
);

function probe(
  successThreshold: Check<number>,
  terminationGracePeriodSeconds: Check<number | bigint>,
): Check<core.Probe> {
  return about(
    subjects.probes,
    action,
    shape({
      initialDelaySeconds: nonNegative,
      timeoutSeconds: nonNegative,
      periodSeconds: nonNegative,
      failureThreshold: nonNegative,
      successThreshold,
      terminationGracePeriodSeconds,
    }),
  );
}

const oneSuccess: Check<number> = (count, site) => {
  if (count !== 1) site.invalid(`the value is ${count}, but must be 1; only a readiness probe can ask for more`);
};

/** A liveness or startup probe. */
export const restartingProbe: Check<core.Probe> = probe(oneSuccess, positive);
export const readinessProbe: Check<core.Probe> = probe(
  nonNegative,
  forbidden('for a readiness probe, which stops nothing'),
);

const hasActionBesideSleep: Check<core.LifecycleHandler> = ({ exec, httpGet, tcpSocket, sleep }, site) => {
  if (!exec && !httpGet && !tcpSocket && !sleep)
    site.required(
      `one of "exec", "httpGet" or "tcpSocket" must be set; "sleep" ${needsGate('PodLifecycleSleepAction', site.release)}`,
    );
};

const lastsAWhile: Check<number | bigint> = (seconds, site) => {
  if (seconds === 0)
    site.invalid(`a sleep of 0 seconds ${needsGate('PodLifecycleSleepActionAllowZero', site.release)}`);
};

const hook: Check<core.LifecycleHandler> = firstOf(
  unlessFeature('PodLifecycleSleepAction', hasActionBesideSleep),
  exactlyOneOf('exec', 'httpGet', 'tcpSocket', 'sleep'),
  shape({
    exec,
    httpGet,
    tcpSocket,
    sleep: shape({ seconds: firstOf(nonNegative, whileOff('PodLifecycleSleepActionAllowZero', lastsAWhile)) }),
  }),
);

export const lifecycle: Check<core.Lifecycle> = about(subjects.probes, shape({ postStart: hook, preStop: hook }));

export const sleepsFitGracePeriod: Check<core.PodSpec> = (spec, podSite) => {
  const gracePeriod = spec.terminationGracePeriodSeconds ?? 0;
  eachContainer(spec, podSite, ({ lifecycle }, site) => {
    if (!lifecycle) return;
    for (const name of HOOKS) {
      const seconds = lifecycle[name]?.sleep?.seconds;
      if (seconds === undefined || seconds <= gracePeriod) continue;
      site
        .at('lifecycle', name, 'sleep', 'seconds')
        .invalid(
          `the hook sleeps ${seconds} seconds, but the pod's terminationGracePeriodSeconds is ${gracePeriod}; shorten the sleep, or lengthen that`,
        );
    }
  });
};
