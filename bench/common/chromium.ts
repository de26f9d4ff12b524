// Runs TypeScript modules in Chromium, bundled as a user's page would be, and calls their exports from Node.
import { basename } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Browser, Page } from 'playwright-core';
import { build } from 'vite';
import { launchChromium, type LaunchOptions } from '../../tests/support/browser.ts';
import { serve, type Server, type Site } from '../../tests/support/server.ts';
import { scratch } from './paths.ts';

export type WasmBuild = 'relaxed' | 'simd';

/** A module's exported functions. Arguments and results travel as JSON does. */
export type Remote<Module> = {
  [Name in keyof Module]: Module[Name] extends (...args: infer Args) => infer Result
    ? (...args: Args) => Promise<Awaited<Result>>
    : never;
};

export interface Tab<Module> {
  /** The module loads at the first call. */
  call: Remote<Module>;
  page: Page;
}

const bundled = new Set<string>();

/** Gives the bundle's address. */
export async function bundle(module: URL): Promise<string> {
  const input = fileURLToPath(module);
  const name = basename(input, '.ts');
  if (!bundled.has(input)) {
    await build({
      configFile: false,
      logLevel: 'error',
      base: './',
      worker: { format: 'es' },
      build: {
        outDir: scratch('pages', name),
        emptyOutDir: true,
        rolldownOptions: { input, preserveEntrySignatures: 'strict', output: { entryFileNames: 'main.js' } },
      },
    });
    bundled.add(input);
  }
  return `/pages/${name}/main.js`;
}

export class Chromium {
  private constructor(
    readonly browser: Browser,
    readonly server: Server,
    /** Addresses and their contents, for pages to fetch. */
    readonly files: NonNullable<Site['files']>,
  ) {}

  static async run<T>(work: (chromium: Chromium) => Promise<T>, options?: LaunchOptions): Promise<T> {
    const files = { '/index.html': '<!doctype html><link rel="icon" href="data:,">' };
    const server = await serve({ files, folders: { '/pages/': scratch('pages') } });
    let browser: Browser | undefined;
    try {
      browser = await launchChromium(options);
      return await work(new Chromium(browser, server, files));
    } finally {
      await browser?.close();
      await server.close();
    }
  }

  /** Serves the bytes and gives their address. */
  publish(name: string, bytes: Uint8Array): string {
    this.files[`/files/${name}`] = bytes;
    return `/files/${name}`;
  }

  /** Opens a tab with an empty cache and a process of its own. `simd` makes midfea load the binary that Safari gets. */
  async open<Module>(module: URL, wasm: WasmBuild = 'relaxed'): Promise<Tab<Module>> {
    const address = await bundle(module);
    const page = await this.browser.newPage();
    if (wasm === 'simd') await page.addInitScript('WebAssembly.validate = () => false');
    await page.goto(this.server.url);
    const call = new Proxy({} as Remote<Module>, {
      get:
        (_, name: string) =>
        (...args: unknown[]) =>
          page.evaluate(`import('${address}').then((module) => module.${name}(...${JSON.stringify(args)}))`),
    });
    return { call, page };
  }
}
