// What is kept of an object for the sums of one quota. It is plain data, since threads send it.

/** For each limited resource, an amount in billionths. */
export type Usage = Record<string, string>;

/** Several objects of one kind and size, or just one. */
export type Share = {
  kind: string;
  /** Only for a claim, which may be at hand both as itself and as what a StatefulSet would make. */
  claim?: string;
  each: Usage;
  count: number;
  /** Why it may not hold that much for good. It then counts only towards a warning. */
  doubt?: string;
  /** It comes and goes, and can wait for its turn, as the pods of a Job do. */
  isPassing?: boolean;
};

export type Reference = { kind: string; name: string };

export type Scaler = {
  target: Reference;
  /** The fewest replicas, now and in the old version. Neither is there if it changes the pods' amounts instead. */
  least?: number;
  leastBefore?: number;
  most?: number;
};

export type Rollout = { maxSurge: number | string; maxUnavailable: number | string };

/** A manifest gives one of itself, and one for each thing that would be made from it. */
export type Fact = {
  isMade?: boolean;
  share?: Share;
  /** The quota refuses it even alone, which is a finding already. */
  isRefused?: boolean;
  /** Those of the old version, and of all that was made from it. */
  before?: Share[];
  /** The object comes from a cluster, so it has been counted. */
  isAdmitted?: boolean;
  /** Its controller. */
  owner?: Reference;
  scaler?: Scaler;
  rollout?: Rollout;
};
