import { type Config, EMPTY_CONFIG } from '../config/config.js';
import type { RuleInfo } from '../object/rule.js';
import { DEFAULT_KUBERNETES_VERSION } from '../release/version.js';
import { objectRules, RULES } from '../rules/index.js';
import { Grader } from './grading.js';
import type { LiveCluster } from './live-cluster.js';
import { Pipeline } from './pipeline.js';
import { stampsOf } from './stamping.js';
import { Surroundings } from './surroundings.js';

export interface Settings {
  config?: Config;
  /** Wins over the config's. */
  kubernetesVersion?: string;
  namespace?: string;
  live?: LiveCluster;
  /** Rules that do not run, whatever the config says. */
  leavesOut?: (rule: RuleInfo) => boolean;
  now: Date;
}

export interface Engine {
  rules: readonly RuleInfo[];
  grader: Grader;
  pipeline: Pipeline;
  surroundings: Surroundings;
}

export function setUpEngine(settings: Settings): Engine {
  const { config = EMPTY_CONFIG } = settings;
  const rules = [...RULES, ...config.addedRules];
  const grader = new Grader(rules, config, settings.now);
  const labels = { ...config.labels, stamp: stampsOf(config.labels) };
  const pipeline = new Pipeline({
    kubernetesVersion: settings.kubernetesVersion ?? config.kubernetesVersion ?? DEFAULT_KUBERNETES_VERSION,
    namespace: settings.namespace,
    stamps: labels.stamp,
    rules: [...objectRules(labels), ...config.addedRules],
    isEnabled: (rule) => grader.isEnabled(rule) && !settings.leavesOut?.(rule),
  });
  return { rules, grader, pipeline, surroundings: new Surroundings(pipeline, config, settings.live) };
}
