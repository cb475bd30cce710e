import { groupKindOf, isObject, type Json, type KubeObject, objectAt, valueAt } from '@keelguard/core/for-kube';

const CONCEALED = '[concealed]';
/** A shorter value is concealed only where it stands as a word, or it would eat the message. */
const DISTINCTIVE_LENGTH = 6;
/** How Go prints bytes, and a value that it could not convert. */
const GO_VALUE = /\[\]byte\{[^}]*\}|&?value\.valueUnstructured\{.*/g;

const isSecret = (object: KubeObject): boolean => groupKindOf(object) === 'Secret';

/** The server keeps no record of who set `stringData`, so a key that is taken out of it would stay for ever. */
export function withoutStringData(object: KubeObject): KubeObject {
  const { stringData, ...rest } = object;
  if (!isSecret(object) || !isObject(stringData) || !isObject(object.data ?? {})) return object;
  const entries = Object.entries(stringData).map(([key, value]) => [key, value ?? ''] as const);
  if (entries.some(([, value]) => typeof value !== 'string')) return object;
  const encoded = entries.map(([key, value]) => [key, Buffer.from(String(value)).toString('base64')]);
  return { ...rest, data: { ...objectAt(object, 'data'), ...Object.fromEntries(encoded) } };
}

/** For what the server and its webhooks say about an object, given as it is declared and as it is stored. */
export function conceal(message: string, versions: readonly (KubeObject | undefined)[]): string {
  const secrets = versions.filter((version): version is KubeObject => version !== undefined && isSecret(version));
  if (secrets.length === 0) return message;
  const values = secrets.flatMap((secret) =>
    ['data', 'stringData'].flatMap((field) => textsIn(valueAt(secret, field))),
  );
  const spellings = values
    .flatMap((value) => [value, Buffer.from(value, 'base64').toString()])
    .flatMap((value) => [value, JSON.stringify(value).slice(1, -1), ...value.split('\n').map((line) => line.trim())])
    .filter((value) => value !== '' && message.includes(value))
    .sort((a, b) => b.length - a.length);
  return spellings.reduce(concealValue, message.replace(GO_VALUE, CONCEALED));
}

function concealValue(message: string, value: string): string {
  return message.replaceAll(value, (found, at: number) => {
    const isInWord = /\w/.test(message.charAt(at - 1) + message.charAt(at + value.length));
    return isInWord && value.length < DISTINCTIVE_LENGTH ? found : CONCEALED;
  });
}

function textsIn(value: Json | undefined): string[] {
  if (value === undefined || value === null) return [];
  return typeof value === 'object' ? Object.values(value).flatMap(textsIn) : [String(value)];
}
