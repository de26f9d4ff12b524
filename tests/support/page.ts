import { join } from 'node:path';
import type { Page } from 'playwright-core';
import { build } from 'rolldown';
import { root } from './paths.js';
import type { Site } from './server.js';

/** Compiles a test's module for a page that loads the package as it is in dist/, with no bundler in between. */
export async function compileForPage(path: string): Promise<string> {
  const paths = { midfea: '/dist/index.js', 'midfea/train': '/dist/train.js', 'midfea/detect': '/dist/detect.js' };
  const { output } = await build({
    input: path,
    external: Object.keys(paths),
    transform: { target: 'es2022' },
    output: { paths },
    write: false,
  });
  return output[0].code;
}

/** A blank page, with dist/ and the compiled module at /page.js. */
export async function siteFor(path: string, { files, folders, headers }: Site = {}): Promise<Required<Site>> {
  return {
    files: {
      '/index.html': '<!doctype html><title>Test</title><body>',
      '/page.js': await compileForPage(path),
      ...files,
    },
    folders: { '/dist/': join(root, 'dist'), ...folders },
    headers: { ...headers },
  };
}

type Remote<Module> = {
  [Name in keyof Module]: Module[Name] extends (...parameters: infer P) => infer R
    ? (...parameters: P) => Promise<Awaited<R>>
    : never;
};

/** The exports of /page.js, to call from the test. Arguments travel as JSON. */
export function exportsOf<Module extends object>(page: () => Page): Remote<Module> {
  const call = (name: string, parameters: unknown[]) =>
    page().evaluate(`import('/page.js').then((module) => module.${name}(...${JSON.stringify(parameters)}))`);
  return new Proxy({} as Remote<Module>, {
    get:
      (_, name) =>
      (...parameters: unknown[]) =>
        call(String(name), parameters),
  });
}
