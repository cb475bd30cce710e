// The files in verdicts/ each export `rows`. Every value of a row is put to Keelguard and to the real API server.
//
//   name       what the values are of, such as "a container's port"
//   build      from a value to a manifest
//   accepts    values with no finding, which the server takes
//   refuses    by `RULE FIELD` (no "kubernetes/"; several joined by ", "), values with just these errors
//   warns      likewise, values with just these warnings, which the server takes
//   fills      { FIELD: value }: what every accepted manifest has there once it is defaulted
//   old        the manifest that is stored first, under a name of its own. The values are then updates of it
//   awaitsStatus   the first accepted value is refused until the server has written the status of `old`
//   isSilent   the server gives no warning where we do
//   crd        a CRD that is installed first, for a kind of its own
//   formerCrd  a laxer form of `crd`, under which `old` is stored. The first refused value must fit it
//   since, until   the minor versions in which the row holds
//   gates      { GATE: true }: the row holds with these switched. One server has all that are on, and one all that are off
//   drops      { FIELD: values }: accepted values, of which the server drops just this field. We must warn of it
import { NEWEST_MINOR, OLDEST_MINOR } from '../src/release/version.js';
import { findingsOf, objectsSeen } from './support.js';

const DROPPED = 'kubernetes/dropped-field';

export const areas = Object.entries(import.meta.glob('./verdicts/*.ts', { eager: true })).map(([path, { rows }]) => ({
  area: path.replace(/.*\/|\.ts$/g, ''),
  rows: rows.map((row) => ({ since: OLDEST_MINOR, until: NEWEST_MINOR, ...row })),
}));

/** Each value of a row, with its manifest and the findings that it should have. */
export function casesIn({ build, accepts = [], refuses = {}, warns = {}, drops = {} }) {
  const listed = (groups, severity) =>
    Object.entries(groups).flatMap(([faults, values]) =>
      values.map((value) => ({ value, severity, faults: faults.split(', ').sort() })),
    );
  return [
    ...accepts.map((value) => ({ value, faults: [] })),
    ...listed(drops).map(({ value, faults }) => ({ value, faults: [], dropped: faults })),
    ...listed(refuses, 'error'),
    ...listed(warns, 'warning'),
  ].map((entry) => ({ ...entry, object: build(entry.value), title: titleOf(entry.value) }));
}

export const optionsOf = ({ old, crd, gates }, minor) => ({
  kubernetesVersion: `1.${minor}`,
  ...(gates && { config: { featureGates: gates } }),
  ...(old && { existing: [old] }),
  ...(crd && { crds: [crd] }),
});

/** Beside an error, warnings do not count; nor does that of a deprecated version, which all its rows would have. */
export function verdictOn(object, options) {
  const findings = findingsOf(object, options)
    .filter(({ rule }) => !rule.startsWith('references/') && rule !== DROPPED)
    // The server is asked about the object alone, and not about a workload's pods.
    .filter(({ rule }) => rule !== 'admission/pod' || object.kind === 'Pod')
    .filter(({ rule, field }) => rule !== 'kubernetes/deprecated' || field !== 'apiVersion');
  const severity = ['error', 'warning'].find((level) => findings.some((finding) => finding.severity === level));
  const faults = findings
    .filter((finding) => finding.severity === severity)
    .map(({ rule, field }) => `${rule.replace('kubernetes/', '')} ${field}`.trim());
  return { severity, faults: [...new Set(faults)].sort() };
}

export const droppedIn = (object, options) =>
  findingsOf(object, options)
    .filter(({ rule }) => rule === DROPPED)
    .map(({ field }) => field)
    .sort();

export const defaultedForm = (object, options) => objectsSeen(object, options)[0];

export const valuesAt = (object, fields) =>
  Object.fromEntries(
    Object.keys(fields).map((field) => [
      field,
      field.match(/(?<=\[)[^\]]+|[^.[\]]+/g).reduce((value, key) => value?.[key], object),
    ]),
  );

function titleOf(value) {
  return String(JSON.stringify(value, (_, member) => (typeof member === 'bigint' ? `${member}` : member))).slice(
    0,
    300,
  );
}
