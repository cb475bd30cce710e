import { show } from '../../../object/show.js';
import type { core } from '../../../release/types.js';
import { type Check, matching, oneOf } from '../checks/index.js';
import { eachContainer } from './each-container.js';

const LINUX_SIGNAL =
  /^SIG(?:ABRT|ALRM|BUS|CHLD|CLD|CONT|FPE|HUP|ILL|INT|IOT?|KILL|PIPE|POLL|PROF|PWR|QUIT|SEGV|STKFLT|STOP|SYS|TERM|TRAP|TSTP|TTIN|TTOU|URG|USR[12]|VTALRM|WINCH|XCPU|XFSZ|RTMIN(?:\+(?:[1-9]|1[0-5]))?|RTMAX(?:-(?:[1-9]|1[0-4]))?)$/;

const linuxSignal = matching(LINUX_SIGNAL, 'a signal of Linux, such as SIGTERM, SIGRTMIN+1 or SIGRTMAX-1');
const windowsSignal = oneOf('SIGKILL', 'SIGTERM');

export const stopSignalsFitSystem: Check<core.PodSpec> = (spec, podSite) =>
  eachContainer(spec, podSite, ({ lifecycle }, owner) => {
    const signal = lifecycle?.stopSignal;
    if (signal === undefined) return;
    const site = owner.at('lifecycle', 'stopSignal');
    if (!spec.os) site.forbidden(`the signal ${show(signal)} needs the pod's "os.name"; add that, or remove this`);
    else if (spec.os.name === 'linux') linuxSignal(signal, site);
    else if (spec.os.name === 'windows') windowsSignal(signal, site);
  });
