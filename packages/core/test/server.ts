/** Asks the real server, as `kubectl create --dry-run=server --validate=strict` would. */
export async function askServer({ api }, object, { store = false } = {}) {
  const base = object.apiVersion.includes('/') ? `/apis/${object.apiVersion}` : `/api/${object.apiVersion}`;
  const { resources } = await api.get(base);
  const { name, namespaced } = resources.find(
    (resource) => resource.kind === object.kind && !resource.name.includes('/'),
  );
  const path = `${base}${namespaced ? '/namespaces/default' : ''}/${name}?fieldValidation=Strict${store ? '' : '&dryRun=All'}`;
  const { status, body } = await api.request('POST', path, object);
  if (![201, 400, 403, 422].includes(status)) throw new Error(`POST ${path} gave ${status}: ${body}`);
  return { accepted: status === 201, body: JSON.parse(body) };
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
