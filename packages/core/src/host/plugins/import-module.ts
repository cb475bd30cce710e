// A file of its own, which stays outside the CLI's bundle: code that V8 loads from a cache cannot import.

export function importModule(url: URL): Promise<{ default?: unknown }> {
  return import(/* @vite-ignore */ url.href);
}
