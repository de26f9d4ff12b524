interface NodeModules {
  'node:fs/promises': typeof import('node:fs/promises');
  'node:worker_threads': typeof import('node:worker_threads');
}

/** Electron's pages have a `process` too, but load files and workers as any page does. */
export const isNode =
  typeof process === 'object' && Boolean(process.versions?.node) && typeof OffscreenCanvas === 'undefined';

/** The name is a variable so that no bundler tries to resolve it for a browser. */
export function importFromNode<Name extends keyof NodeModules>(name: Name): Promise<NodeModules[Name]> {
  return import(/* webpackIgnore: true */ /* @vite-ignore */ name) as Promise<NodeModules[Name]>;
}
