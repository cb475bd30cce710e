// Probes and lifecycle hooks.

import { firstVersionWith } from '../../../release/release.js';
import type { core } from '../../../release/types.js';
import {
  about,
  type Check,
  each,
  exactlyOneOf,
  firstOf,
  forbidden,
  ifFeature,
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
import { subjects } from '../subjects.js';
import { eachContainer } from './each-container.js';

const HOOKS = ['postStart', 'preStop'] as const;

const exec: Check<core.ExecAction> = shape({ command: required() });
const tcpSocket: Check<core.TCPSocketAction> = shape({ port: required(portNumberOrName) });

const httpGet: Check<core.HTTPGetAction> = shape({
  port: required(portNumberOrName),
  scheme: oneOf('HTTP', 'HTTPS'),
  httpHeaders: each(
    shape({ name: required(matching(/^[A-Za-z0-9-]+$/, 'a header\'s name, which has only letters, digits and "-"')) }),
  ),
});

const action: Check<core.Probe> = firstOf(
  exactlyOneOf('exec', 'httpGet', 'tcpSocket', 'grpc'),
  shape({ exec, httpGet, tcpSocket, grpc: shape({ port: required(portNumber) }) }),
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

const hasActionBesideSleep: Check<core.LifecycleHandler> = ({ exec, httpGet, tcpSocket }, site) => {
  if (!exec && !httpGet && !tcpSocket)
    site.required(
      `one of "exec", "httpGet" or "tcpSocket" must be set; "sleep" is ignored before Kubernetes ${firstVersionWith('PodLifecycleSleepAction')}`,
    );
};

const hook: Check<core.LifecycleHandler> = firstOf(
  unlessFeature('PodLifecycleSleepAction', hasActionBesideSleep),
  exactlyOneOf('exec', 'httpGet', 'tcpSocket', 'sleep'),
  shape({
    exec,
    httpGet,
    tcpSocket,
    sleep: shape({ seconds: ifFeature('PodLifecycleSleepActionAllowZero', nonNegative, positive) }),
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
