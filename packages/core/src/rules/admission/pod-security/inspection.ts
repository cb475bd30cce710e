// A pod, taken apart for the checks of the standards.
import type { FieldPath } from '../../../object/field-path.js';
import type { Finding } from '../../../object/finding.js';
import type { Standards } from '../../../release/pod-security.js';
import type { core } from '../../../release/types.js';

export interface Inspection {
  level: 'baseline' | 'restricted';
  standards: Standards;
  annotations: Record<string, string>;
  spec: core.PodSpec;
  containers: { container: core.Container; path: FieldPath }[];
  ofPod: Security<core.PodSecurityContext>;
  ofContainers: Security<core.SecurityContext>[];
  /** Whether a placeholder stands for it, or for a map that may hold it. */
  isUnknown(field: FieldPath): boolean;
}

/** A `securityContext`, which is empty if there is none. */
export interface Security<Settings> {
  settings: Settings;
  path: FieldPath;
}

/** The message of each finding says what to change. */
export type Control = (pod: Inspection) => Finding[];

const CONTAINER_LISTS = ['initContainers', 'containers', 'ephemeralContainers'] as const;

export function inspect(
  { metadata, spec }: core.PodTemplateSpec,
  terms: Pick<Inspection, 'level' | 'standards' | 'isUnknown'>,
): Inspection {
  const containers = CONTAINER_LISTS.flatMap((list) =>
    (spec[list] ?? []).map((container, index) => ({ container, path: ['spec', list, index] })),
  );
  return {
    ...terms,
    annotations: metadata.annotations ?? {},
    spec,
    containers,
    ofPod: { settings: spec.securityContext ?? {}, path: ['spec', 'securityContext'] },
    ofContainers: containers.map(({ container, path }) => ({
      settings: container.securityContext ?? {},
      path: [...path, 'securityContext'],
    })),
  };
}

export function annotationPath(key: string): FieldPath {
  return ['metadata', 'annotations', { key }];
}
