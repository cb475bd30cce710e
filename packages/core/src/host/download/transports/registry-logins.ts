// The user's credentials for a registry: those of `helm registry login`, or else of Docker.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { orNothing } from '../../../object/attempt.js';
import { type Json, objectAt, parseEmbeddedJson, stringAt } from '../../../object/json.js';
import { helmConfigFile } from './helm-config.js';
import { basicLogin } from './http.js';
import { runProgram } from './program.js';
import type { Transfer } from './transport.js';

export const DOCKER_HUB = 'registry-1.docker.io';
const DOCKER_HUB_KEY = 'https://index.docker.io/v1/';
/** The user name by which a helper marks its secret as an identity token. */
const TOKEN_USER = '<token>';

export interface Login {
  /** A whole header. */
  authorization?: string;
  /** To be traded for a token. */
  identityToken?: string;
}

/** The host that answers for one that people write. */
export function registryHostOf(host: string): string {
  return /^(?:index\.)?docker\.io$/i.test(host) ? DOCKER_HUB : host.toLowerCase();
}

export async function loginFor(host: string, transfer: Transfer): Promise<Login | undefined> {
  const { env } = transfer;
  const home = env.HOME || env.USERPROFILE;
  const docker = env.DOCKER_CONFIG || (home && join(home, '.docker'));
  const files = [
    env.HELM_REGISTRY_CONFIG || helmConfigFile(env, 'registry/config.json'),
    docker && join(docker, 'config.json'),
  ];
  for (const file of files) {
    const text = file && orNothing(() => new TextDecoder().decode(readFileSync(file)));
    const login = text && (await loginIn(parseEmbeddedJson(text), host, transfer));
    if (login) return login;
  }
  return undefined;
}

async function loginIn(config: Json | undefined, host: string, transfer: Transfer): Promise<Login | undefined> {
  // Old versions of Docker wrote a URL for the host.
  const keyIn = (section: string): string | undefined =>
    [host, ...Object.keys(objectAt(config, section))].find(
      (key) => key in objectAt(config, section) && registryHostOf(key.replace(/^https?:\/\/|\/.*/gs, '')) === host,
    );
  const [ofHelper, ofAuth] = [keyIn('credHelpers'), keyIn('auths')];
  const helper = ofHelper ? stringAt(config, 'credHelpers', ofHelper) : stringAt(config, 'credsStore');
  const server = ofHelper ?? ofAuth ?? (host === DOCKER_HUB ? DOCKER_HUB_KEY : host);
  const fromHelper = helper && (await askHelper(helper, server, transfer));
  if (fromHelper) return fromHelper;

  const field = (name: string): string => (ofAuth ? stringAt(config, 'auths', ofAuth, name) : '');
  if (field('registrytoken')) return { authorization: `Bearer ${field('registrytoken')}` };
  if (field('identitytoken')) return { identityToken: field('identitytoken') };
  if (field('auth')) return { authorization: `Basic ${Buffer.from(field('auth'), 'base64').toString('base64')}` };
  return field('password') ? { authorization: basicLogin(field('username'), field('password')) } : undefined;
}

/** A helper that is missing or locked does not keep anyone from what is public. */
async function askHelper(helper: string, server: string, transfer: Transfer): Promise<Login | undefined> {
  const result = await runProgram(`docker-credential-${helper}`, ['get'], transfer, { input: server }).catch(() =>
    transfer.signal.throwIfAborted(),
  );
  const answer = result?.isFine ? parseEmbeddedJson(result.stdout.toString()) : undefined;
  const [username, secret] = [stringAt(answer, 'Username'), stringAt(answer, 'Secret')];
  if (!secret) return undefined;
  return username === TOKEN_USER ? { identityToken: secret } : { authorization: basicLogin(username, secret) };
}
