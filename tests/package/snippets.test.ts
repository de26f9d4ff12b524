import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Browser, Page } from 'playwright-core';
import ts from 'typescript';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { trainReference } from '../support/answers.js';
import { launchChromium } from '../support/browser.js';
import { writeY4m } from '../support/files.js';
import { compileForPage, exportsOf, siteFor } from '../support/page.js';
import { root, scratchFolder } from '../support/paths.js';
import { drawShape } from '../support/pictures.js';
import { serve, type Server, type Site } from '../support/server.js';

// Inside the checkout, where "midfea" names the package.
const folder = join(root, 'build/snippets');
const snippets = ['README.md', 'docs/api.md'].flatMap((page) =>
  [...readFileSync(join(root, page), 'utf8').matchAll(/^```ts\n(.*?)^```/gms)].map(([, code], index) => ({
    name: `${page} ${index + 1}`,
    path: join(folder, `${page.replace(/\W/g, '-')}-${index + 1}.ts`),
    code: code!,
  })),
);

const scratch = scratchFolder();
let browser: Browser;
let site: Required<Site>;
let server: Server;
let page: Page;
const inPage = exportsOf<typeof import('./pages/snippets.js')>(() => page);

beforeAll(async () => {
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  for (const { path, code } of snippets) writeFileSync(path, code);

  site = await siteFor(join(import.meta.dirname, 'pages/snippets.ts'));
  server = await serve(site);
  browser = await launchChromium({ camera: writeY4m(join(scratch.path, 'disc.y4m'), [drawShape('disc', 100)]) });
  page = await browser.newPage();
  await page.goto(server.url);
  const [{ bytes }, project] = await Promise.all([trainReference(scratch.path), inPage.makeProject()]);
  await page.route('**/*.midfea', (route) => route.fulfill({ body: Buffer.from(bytes) }));
  await page.route('**/*.zip', (route) => route.fulfill({ body: Buffer.from(project) }));
});
afterAll(async () => {
  await browser.close();
  await server.close();
  scratch.remove();
});

test('the snippets are strict TypeScript', () => {
  const globals = join(folder, 'globals.d.ts');
  const type = "ReturnType<typeof import('../../tests/package/pages/snippets.js').surroundings>";
  writeFileSync(
    globals,
    ['video', 'image', 'examples'].map((name) => `declare const ${name}: ${type}['${name}'];`).join('\n'),
  );
  const options = {
    strict: true,
    target: ts.ScriptTarget.ES2022,
    module: ts.ModuleKind.NodeNext,
    types: [],
    skipDefaultLibCheck: true,
  };
  const program = ts.createProgram([globals, ...snippets.map(({ path }) => path)], options);
  const faults = ts.getPreEmitDiagnostics(program).map(({ file, messageText }) => [file?.fileName, messageText]);
  expect(faults).toEqual([]);
});

test.each(snippets)('$name runs', async ({ path }) => {
  site.files['/snippet.js'] = await compileForPage(path);
  await page.goto(server.url);
  const [message] = await Promise.all([
    page.waitForEvent('console', (message) => message.type() === 'log'),
    inPage.runSnippet('/snippet.js'),
  ]);
  expect(message.text()).not.toMatch(/undefined|NaN/);
});
