// Holds Keelguard's answer against the server's.
import type { ReportedFinding } from '../../packages/core/src/report/report.js';
import type { Operation } from './cases.js';
import type { KeelguardAnswer } from './keelguard.js';
import type { ServerAnswer } from './server.js';

/** In the order in which they are printed. */
export const CATEGORIES = [
  'false alarm',
  'missed',
  'other field',
  'crash',
  'unjudged',
  'warning missed',
  'warning added',
  'default',
] as const;
export type Category = (typeof CATEGORIES)[number];

export interface Difference {
  category: Category;
  field: string;
  server: string;
  keelguard: string;
}

/** Not the group in the warning about a deprecated version, such as `batch.example.com/v1beta1 Job is deprecated`. */
const LEADING_FIELD = /^(?![\w.-]+\/v\d)([a-z]\w*[.[]\S+?):? /;

/** A refusal before any rule ran: a wrong type, or an unknown field. */
export function isDecodingRefusal({ status, message }: ServerAnswer): boolean {
  if (status === 400) return /cannot be handled as|strict decoding error/.test(message);
  if (message.startsWith('failed to convert new object')) return true;
  return /failed to create typed patch object/.test(message) && !/duplicate entries|omits key field/.test(message);
}

/** A CEL rule at the root, and some checks of the whole object, have a placeholder for a path. */
export function fieldsOf({ causes }: ServerAnswer): string[] {
  return causes.map(({ field }) => field).filter((field) => !['', '<nil>', '[]'].includes(field));
}

/** The server's paths often lack indices, so those do not count. Ours may go deeper, or stop one level short. */
export function isSameField(ours: string, theirs: string): boolean {
  const [ourSteps, theirSteps] = [stepsOf(ours), stepsOf(theirs)];
  const shared = Math.min(ourSteps.length, theirSteps.length);
  return (
    shared >= theirSteps.length - 1 && ourSteps.slice(0, shared).join('.') === theirSteps.slice(0, shared).join('.')
  );
}

export function compareVerdicts(server: ServerAnswer, { errors, crash }: KeelguardAnswer): Difference | undefined {
  const fields = fieldsOf(server);
  const [error] = errors;
  const said = server.accepted ? 'accepts' : server.message.replace(/^\S+ ".*?" is invalid: /s, '');
  if (crash) return { category: 'crash', field: '', server: said, keelguard: crash };
  if (server.accepted)
    return error && { category: 'false alarm', field: error.field, server: said, keelguard: describe(error) };
  if (!error) return { category: 'missed', field: fields[0] ?? '', server: said, keelguard: 'accepts' };
  if (fields.length === 0 || errors.some(({ field }) => fields.some((theirs) => isSameField(field, theirs))))
    return undefined;
  return { category: 'other field', field: fields[0] ?? '', server: said, keelguard: describe(error) };
}

/** Where the cluster's state stopped the request, an error of ours may be right, or a false alarm. */
export function unjudgedError(server: ServerAnswer, { errors: [error] }: KeelguardAnswer): Difference | undefined {
  return error && { category: 'unjudged', field: error.field, server: server.message, keelguard: describe(error) };
}

/** For an object that both accept. On an update the server keeps quiet about much that has not changed. */
export function compareWarnings(server: ServerAnswer, ours: KeelguardAnswer, operation: Operation): Difference[] {
  const theirs = server.warnings.map((text) => ({ text, field: LEADING_FIELD.exec(text)?.[1] ?? '' }));
  // Some of the server's warnings spell a field as Go does, or put it in a spec that the kind lacks.
  const agree = (field: string, warning: ReportedFinding): boolean =>
    field === '' || field === `spec.${warning.field}` || isSameField(warning.field.toLowerCase(), field.toLowerCase());
  const missed = theirs.filter(({ field }) => !ours.warnings.some((warning) => agree(field, warning)));
  const added =
    operation === 'update' ? [] : ours.warnings.filter((warning) => !theirs.some(({ field }) => agree(field, warning)));
  return [
    ...missed.map(
      ({ field, text }): Difference => ({ category: 'warning missed', field, server: text, keelguard: 'none' }),
    ),
    ...added.map(
      (warning): Difference => ({
        category: 'warning added',
        field: warning.field,
        server: 'none',
        keelguard: describe(warning),
      }),
    ),
  ];
}

function stepsOf(field: string): string[] {
  return field.replace(/\[[^\]]*\]/g, '').split('.');
}

function describe({ rule, field, message }: ReportedFinding): string {
  return `${field}: ${message} (${rule})`;
}
