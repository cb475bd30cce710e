import { stringifyJson } from '../src/object/stringify.js';

const VERDICTS = [200, 201, 400, 403, 422];

/** Asks the real server, as `kubectl create --dry-run=server --validate=strict` would, or as server-side apply. */
export async function askServer({ api }, object, { store = false, apply = false } = {}) {
  const query = `?fieldValidation=Strict&fieldManager=test${store ? '' : '&dryRun=All'}`;
  const collection = await collectionOf(api, object);
  const { status, body, warnings } = await (apply
    ? api.request(
        'PATCH',
        `${collection}/${object.metadata.name}${query}&force=true`,
        stringifyJson(object),
        'application/apply-patch+yaml',
      )
    : api.request('POST', collection + query, stringifyJson(object)));
  // What apply cannot merge is answered with 500.
  if (!VERDICTS.includes(status) && !(apply && body.includes('typed patch object')))
    throw new Error(`${collection} gave ${status}: ${body}`);
  return { accepted: status < 300, body: JSON.parse(body), warnings };
}

async function collectionOf(api, { apiVersion, kind }) {
  const base = apiVersion.includes('/') ? `/apis/${apiVersion}` : `/api/${apiVersion}`;
  const { resources } = await api.get(base);
  const { name, namespaced } = resources.find((resource) => resource.kind === kind && !resource.name.includes('/'));
  return `${base}${namespaced ? '/namespaces/default' : ''}/${name}`;
}

/** Rows of `[subject, accepted values, refused values]`, as one case for each value. */
export function casesOf(rows) {
  return rows.flatMap(([name, build, accepted, refused]) =>
    [...accepted.map((value) => [value, true]), ...refused.map((value) => [value, false])].map(([value, valid]) => ({
      title: `${name}: ${valid ? 'accepts' : 'refuses'} ${JSON.stringify(value).slice(0, 80)}`,
      build,
      value,
      valid,
    })),
  );
}
