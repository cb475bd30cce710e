// The user's credentials for a registry: those of `helm registry login`, or else of Docker.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Source } from '../../../manifest/source.js';
import { orNothing } from '../../../object/attempt.js';
import { type Json, objectAt, parseEmbeddedJson, stringAt } from '../../../object/json.js';
import { helmConfigFile } from '../../helm-settings.js';
import { basicLogin } from './http.js';
import { runProgram } from './program.js';
import type { Transfer } from './transport.js';

const DOCKER_HUB = 'registry-1.docker.io';
const DOCKER_HUB_KEY = 'https://index.docker.io/v1/';
/** The user name by which a helper marks its secret as an identity token. */
const TOKEN_USER = '<token>';

export interface Login {
  /** A whole header. */
  authorization?: string;
  /** To be traded for a token. */
  identityToken?: string;
}

export interface LoginSearch {
  login?: Login;
  /** Why a login may have been missed. It does not keep anyone from what is public. */
  fault?: string;
}

/** The host that answers for one that people write. */
export function registryHostOf(host: string): string {
  return /^(?:index\.)?docker\.io$/i.test(host) ? DOCKER_HUB : host.toLowerCase();
}

export function repositoryNameAt(host: string, name: string): string {
  return host === DOCKER_HUB && !name.includes('/') ? `library/${name}` : name;
}

export async function loginFor(host: string, transfer: Transfer): Promise<LoginSearch> {
  const { env } = transfer;
  const home = env.HOME || env.USERPROFILE;
  const docker = env.DOCKER_CONFIG || (home && join(home, '.docker'));
  const files = {
    "Helm's registry/config.json": env.HELM_REGISTRY_CONFIG || helmConfigFile(env, 'registry/config.json'),
    "Docker's config.json": docker && join(docker, 'config.json'),
  };
  let fault: string | undefined;
  for (const [name, file] of Object.entries(files)) {
    const text = file && orNothing(() => new Source(name, readFileSync(file)).text.trim());
    if (!text) continue;
    const config = parseEmbeddedJson(text);
    const search = config ? await loginIn(config, host, transfer) : { fault: `${name} is no valid JSON` };
    if (search.login) return search;
    fault ??= search.fault;
  }
  return { fault };
}

async function loginIn(config: Json, host: string, transfer: Transfer): Promise<LoginSearch> {
  // Old versions of Docker wrote a URL for the host.
  const keyIn = (section: string): string | undefined =>
    [host, ...Object.keys(objectAt(config, section))].find(
      (key) => key in objectAt(config, section) && registryHostOf(key.replace(/^https?:\/\/|\/.*/gs, '')) === host,
    );
  const [ofHelper, ofAuth] = [keyIn('credHelpers'), keyIn('auths')];
  const helper = ofHelper ? stringAt(config, 'credHelpers', ofHelper) : stringAt(config, 'credsStore');
  const server = ofHelper ?? ofAuth ?? (host === DOCKER_HUB ? DOCKER_HUB_KEY : host);
  const { login, fault } = helper ? await askHelper(`docker-credential-${helper}`, server, transfer) : {};
  return { login: login ?? (ofAuth ? savedLogin(objectAt(config, 'auths', ofAuth)) : undefined), fault };
}

function savedLogin(entry: Json): Login | undefined {
  const field = (name: string): string => stringAt(entry, name);
  if (field('registrytoken')) return { authorization: `Bearer ${field('registrytoken')}` };
  if (field('identitytoken')) return { identityToken: field('identitytoken') };
  if (field('auth')) return { authorization: `Basic ${Buffer.from(field('auth'), 'base64').toString('base64')}` };
  return field('password') ? { authorization: basicLogin(field('username'), field('password')) } : undefined;
}

/** What a helper prints may be a secret, so no fault quotes it. */
async function askHelper(helper: string, server: string, transfer: Transfer): Promise<LoginSearch> {
  const result = await runProgram(helper, ['get'], transfer, { input: server }).catch(() =>
    transfer.signal.throwIfAborted(),
  );
  if (!result) return { fault: `${helper} cannot be run` };
  if (!result.isFine) return result.stdout.includes('credentials not found') ? {} : { fault: `${helper} failed` };
  const answer = parseEmbeddedJson(result.stdout.toString());
  const [username, secret] = [stringAt(answer, 'Username'), stringAt(answer, 'Secret')];
  if (!secret) return {};
  return {
    login: username === TOKEN_USER ? { identityToken: secret } : { authorization: basicLogin(username, secret) },
  };
}
