// The evidence that a canary's pods give over one period. Every time is in milliseconds from its start, by this process's clock.

import type { JsonObject } from '@keelguard/core/object/json';
import { counted } from '@keelguard/core/object/show';
import type { PodRecord } from './records.js';

/** When a change happened: at the latest on its arrival, and earlier if a watch was behind. */
export interface Moment {
  earliest: number;
  latest: number;
}

/** What the verdict will be if nothing more happens, and when. */
export interface Forecast {
  at: number;
  passes: boolean;
  message: string;
}

/** What another replica of the controller needs to carry on. */
export interface ReadinessSummary extends JsonObject {
  midpointMs: number;
  vacancies: number;
  pods: { uid: string; addedMs?: number; steadySinceMs?: number }[];
}

interface History {
  pod: PodRecord;
  seenAt: number;
  /** Scaling added it, or it replaces another. */
  isAdded: boolean;
  hasLeft: boolean;
  /** Undefined while it is not ready. */
  steadySince?: number;
  /** How late the event behind `steadySince` may have come. That delay does not count against the pod. */
  lagMs?: number;
  /** It was first ready, or left without having been, no earlier than this. */
  startingUntil?: number;
  lapse?: { at: number; what: string };
  /** The time of a restart that it has not yet made good, by being ready for half a period or being evicted. */
  restartedAt?: number;
}

const NOT_READY = 'was not ready';
const RESTARTED = 'had a container restart';

export class Readiness {
  /** By uid. A pod that has left stays here if it was ever unready. */
  readonly #histories = new Map<string, History>();
  /** Replicas that were desired at the start, and have had no pod yet. */
  #vacancies: number;
  /** From here on, the pods that the period began with must be steady. */
  #midpoint: number;

  constructor(
    private periodMs: number,
    pods: readonly PodRecord[],
    replicas: number,
  ) {
    this.#midpoint = periodMs / 2;
    this.#vacancies = Infinity;
    this.observe(pods, replicas, { earliest: 0, latest: 0 });
  }

  /** What a pod did while it was allowed to does not count against it afterwards. */
  changePeriod(periodMs: number, now: number): void {
    if (periodMs === this.periodMs) return;
    this.periodMs = periodMs;
    this.#midpoint = Math.max(periodMs / 2, Math.min(this.#midpoint, now));
  }

  /** Takes all the pods of the template, after each change of one or of the desired count. */
  observe(pods: readonly PodRecord[], replicas: number, moment: Moment): void {
    const present = new Map(pods.map((pod) => [pod.uid, pod]));
    for (const history of this.#live) {
      const pod = present.get(history.pod.uid);
      if (pod && !pod.isLeaving) follow(history, pod, moment);
      else this.#dismiss(history, pod ?? history.pod, moment);
    }
    for (const pod of pods)
      if (!pod.isLeaving && this.#histories.get(pod.uid)?.hasLeft !== false) this.#admit(pod, moment);
    this.#vacancies = Math.min(this.#vacancies, Math.max(replicas - this.#live.length, 0));
  }

  /** What has happened that no later evidence can make good. */
  get fault(): string | undefined {
    for (const history of this.#histories.values()) {
      const what = this.#faultOf(history);
      if (what) return `Pod ${history.pod.metadata.name} ${what} in the last half of the period`;
    }
    return undefined;
  }

  /** The message is to follow the Deployment's name in a sentence. */
  forecast(replicas: number): Forecast {
    const [live, halfMs] = [this.#live, this.periodMs / 2];
    const end = Math.max(this.periodMs, this.#midpoint);
    const limit = this.#midpoint + 3 * halfMs;
    const ready = live.filter(({ pod }) => pod.isReady);
    const share = (count: number): string =>
      `had ${Math.min(count, replicas)} of ${counted(replicas, 'replica')} ready`;
    if (replicas === 0)
      return { at: end, passes: false, message: 'had no replicas at the end of the period, so nothing was tried' };
    if (this.#vacancies > 0 || live.some(({ isAdded, pod }) => !isAdded && !pod.isReady))
      return { at: end, passes: false, message: `${share(ready.length)} at the end of the period` };
    const inTime = ready
      .flatMap(({ steadySince = 0, lagMs = 0 }) =>
        steadySince - lagMs + halfMs <= limit ? [steadySince + halfMs] : [],
      )
      .sort((one, other) => one - other);
    const last = inTime[replicas - 1];
    if (last !== undefined)
      return {
        at: Math.max(end, last),
        passes: true,
        message: `${share(replicas)} through the last half of the period`,
      };
    const message = `${share(inTime.length)} for half a period, though the period was extended for its new pods`;
    return { at: limit, passes: false, message };
  }

  summary(): ReadinessSummary {
    const pods = this.#live.map(({ pod, isAdded, seenAt, steadySince }) => ({
      uid: pod.uid,
      addedMs: isAdded ? Math.ceil(seenAt) : undefined,
      steadySinceMs: steadySince && Math.ceil(steadySince),
    }));
    return { midpointMs: Math.ceil(this.#midpoint), vacancies: this.#vacancies, pods };
  }

  /** Adds the evidence of a replica whose period began `earlierMs` before this one, and overlaps it. */
  prepend({ midpointMs, vacancies, pods }: ReadinessSummary, earlierMs: number): void {
    const earlier = new Map(pods.map((pod) => [pod.uid, pod]));
    this.#midpoint = Math.max(midpointMs, this.periodMs / 2);
    const ownVacancies = this.#vacancies;
    this.#vacancies = vacancies;
    for (const [uid, history] of this.#histories) {
      const known = earlier.get(uid);
      const wasSteadyThroughout = history.steadySince === 0;
      postpone(history, earlierMs);
      if (wasSteadyThroughout) history.steadySince = known?.steadySinceMs ?? history.steadySince;
      history.isAdded = known ? known.addedMs !== undefined : history.hasLeft || !this.#takeVacancy();
      history.seenAt = known?.addedMs ?? history.seenAt;
    }
    this.#vacancies = Math.min(this.#vacancies, ownVacancies);
  }

  get #live(): History[] {
    return [...this.#histories.values()].filter(({ hasLeft }) => !hasLeft);
  }

  /** An added pod has half a period of its own to settle. */
  #faultOf({ seenAt, isAdded, hasLeft, startingUntil = 0, lapse, restartedAt = 0 }: History): string | undefined {
    // Scaling down takes the broken pods first.
    if (hasLeft && restartedAt > this.#midpoint) return RESTARTED;
    const due = Math.max(this.#midpoint, isAdded ? seenAt + this.periodMs / 2 : 0);
    if (lapse && lapse.at > due) return lapse.what;
    return !isAdded && startingUntil > due ? NOT_READY : undefined;
  }

  #takeVacancy(): boolean {
    if (this.#vacancies === 0) return false;
    this.#vacancies--;
    return true;
  }

  #admit(pod: PodRecord, { earliest, latest }: Moment): void {
    const start = pod.isReady && { steadySince: latest, lagMs: latest - earliest, startingUntil: earliest };
    this.#histories.set(pod.uid, { pod, seenAt: latest, isAdded: !this.#takeVacancy(), hasLeft: false, ...start });
  }

  /** An eviction often shows first as a pod that is not ready, which is then no fault of the template. */
  #dismiss(history: History, { isEvicted }: PodRecord, { earliest }: Moment): void {
    history.hasLeft = true;
    if (isEvicted || (history.steadySince ?? Infinity) + this.periodMs / 2 <= earliest) history.restartedAt = undefined;
    if (!history.pod.isReady && !isEvicted) endUnreadiness(history, earliest);
    if (!history.lapse && !history.startingUntil) this.#histories.delete(history.pod.uid);
  }
}

function follow(history: History, pod: PodRecord, { earliest, latest }: Moment): void {
  const before = history.pod;
  const hasRestarted = pod.restarts !== before.restarts;
  history.pod = pod;
  if (pod.isReady && !before.isReady) endUnreadiness(history, earliest);
  if (hasRestarted) {
    history.lapse = { at: earliest, what: RESTARTED };
    history.restartedAt = earliest;
  }
  // A kubelet that could not report a lapse in time leaves only another time of transition.
  const isBroken = hasRestarted || !before.isReady || pod.readyTransition !== before.readyTransition;
  if (!pod.isReady) history.steadySince = undefined;
  else if (isBroken) {
    history.steadySince = latest;
    history.lagMs = latest - earliest;
  }
}

function endUnreadiness(history: History, at: number): void {
  if (history.startingUntil === undefined) history.startingUntil = at;
  else history.lapse = { at, what: NOT_READY };
}

function postpone(history: History, byMs: number): void {
  history.seenAt += byMs;
  if (history.steadySince !== undefined) history.steadySince += byMs;
  // Zero stands for a pod that was ready at the first look.
  if (history.startingUntil) history.startingUntil += byMs;
  if (history.lapse) history.lapse.at += byMs;
  if (history.restartedAt !== undefined) history.restartedAt += byMs;
}
