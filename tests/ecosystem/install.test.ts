// Installs the package outside the checkout, as a stranger would, and uses it there with no configuration.
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify, stripVTControlCharacters } from 'node:util';
import type { Browser } from 'playwright-core';
import ts from 'typescript';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { packPackage } from '../../scripts/release/package.js';
import { launchChromium } from '../support/browser.js';
import { root, scratchFolder } from '../support/paths.js';
import { serve, type Site } from '../support/server.js';

const scratch = scratchFolder();
const app = join(scratch.path, 'app');
const strictPolicy = { 'content-security-policy': "script-src 'self' 'wasm-unsafe-eval'" };
// Vitest's NODE_ENV and npm's own settings would otherwise reach the tools.
const env = Object.fromEntries(
  Object.entries({ ...process.env, DENO_NO_UPDATE_CHECK: '1', DENO_DIR: join(scratch.path, 'deno') }).filter(
    ([name]) => !/^(NODE_ENV|npm_(?!config_registry))/.test(name),
  ),
);
let tarball: string;
let browser: Browser;

async function run(cwd: string, program: string, ...args: string[]): Promise<string> {
  const { stdout, stderr } = await promisify(execFile)(program, args, { cwd, env, maxBuffer: 2 ** 26 });
  return stdout + stderr;
}

const runScript = (script: string, cwd = app) => run(cwd, process.execPath, '--input-type=module', '--eval', script);
const teachInNode = (cwd: string) => runScript("console.log(await (await import('./teach.js')).teach())", cwd);
const install = (cwd: string, ...args: string[]) =>
  run(cwd, 'npm', 'install', '--prefer-offline', '--no-audit', ...args);

function createApp(folder: string): void {
  cpSync(join(import.meta.dirname, 'app'), folder, { recursive: true });
  for (const name of readdirSync(folder).filter((each) => each.endsWith('.ts'))) {
    const path = join(folder, name);
    writeFileSync(path, ts.transpile(readFileSync(path, 'utf8'), { target: ts.ScriptTarget.ES2022 }));
    renameSync(path, path.replace(/ts$/, 'js'));
  }
}

async function expectPage(address: string, output: RegExp): Promise<void> {
  const page = await browser.newPage();
  onTestFinished(() => page.close());
  await page.goto(address);
  expect(await page.locator('output').textContent({ timeout: 90_000 })).toMatch(output);
}

const expectWorkingPage = (address: string) => expectPage(address, /^across down, across down$/);

async function host(site: Site): Promise<string> {
  const server = await serve(site);
  onTestFinished(() => server.close());
  return server.url;
}

/** The app's scripts, with the package's names replaced by addresses. */
function unbundled(dist: string): Site {
  const script = readFileSync(join(app, 'teach.js'), 'utf8').replace(/'midfea(\/train)?'/g, (_, entry?: string) => {
    return `'${dist}${entry ?? '/index'}.js'`;
  });
  return { folders: { '/': app }, files: { '/teach.js': script } };
}

beforeAll(async () => {
  tarball = packPackage(scratch.path);
  createApp(app);
  [browser] = await Promise.all([launchChromium(), install(app, tarball)]);
});
afterAll(async () => {
  await browser.close();
  scratch.remove();
});

test('publint and are-the-types-wrong pass', async () => {
  expect(await run(root, 'node_modules/.bin/publint', '--strict', tarball)).toMatch(/All good/);
  expect(await run(root, 'node_modules/.bin/attw', tarball)).toMatch(/midfea\/train/);
});

test('Node', async () => {
  expect(await teachInNode(app)).toBe('across down\n');
});

test('Deno', async () => {
  writeFileSync(join(app, 'main.js'), "import { teach } from './teach.js'; console.log(await teach());");
  expect(await run(app, 'node_modules/.bin/deno', 'run', '--quiet', '--allow-read', 'main.js')).toBe('across down\n');
});

test('a plain module script, under a strict policy', async () => {
  await expectWorkingPage(await host({ ...unbundled('/node_modules/midfea/dist'), headers: strictPolicy }));
});

test('a plain module script, from another origin', async () => {
  const cdn = await host({
    folders: { '/': join(app, 'node_modules') },
    headers: { 'access-control-allow-origin': '*' },
  });
  await expectWorkingPage(await host(unbundled(`${cdn}/midfea/dist`)));
});

describe.each([
  ['Vite 7', join(app, 'node_modules/vite7')],
  ['Vite 8', join(root, 'node_modules/vite')],
])('%s', (_, vite) => {
  const command = join(vite, 'bin/vite.js');

  test('dev', async () => {
    const server = spawn(process.execPath, [command, '--force', '--host', '127.0.0.1', '--port', '0'], {
      cwd: app,
      env,
    });
    const exited = once(server, 'exit');
    onTestFinished(async () => {
      server.kill();
      await exited;
    });
    let output = '';
    for (const stream of [server.stdout, server.stderr])
      stream.on('data', (text) => (output += stripVTControlCharacters(String(text))));
    await expect.poll(() => output).toMatch(/http:\S+\//);
    await expectWorkingPage(/http:\S+\//.exec(output)![0]);
    expect(output).not.toMatch(/warn|error/i);
  });

  test('build, served from a sub-path under a strict policy', async () => {
    expect(await run(app, process.execPath, command, 'build', '--base=./', '--logLevel=warn')).toBe('');
    await expectWorkingPage(
      `${await host({ folders: { '/sub/path/': join(app, 'dist') }, headers: strictPolicy })}/sub/path/`,
    );
  });

  test('server-side rendering', async () => {
    await run(app, process.execPath, command, 'build', '--ssr', 'teach.js', '--outDir', 'server');
    const script = `const before = Reflect.ownKeys(globalThis).length;
      const { teach } = await import('./server/teach.js');
      console.log(Reflect.ownKeys(globalThis).length - before, await teach());`;
    expect(await runScript(script)).toBe('0 across down\n');
  });
});

test('webpack 5', async () => {
  const script = `import webpack from 'webpack';
    webpack({ mode: 'production', entry: './page.js', performance: false, output: { filename: 'page.js', chunkFilename: '[id].js', clean: true } },
      (error, stats) => console.log(error ?? stats.toString('errors-warnings')));`;
  expect((await runScript(script)).trim()).toBe('webpack compiled successfully');
  const files = { '/index.html': '<!doctype html><script defer src="page.js"></script>' };
  await expectWorkingPage(await host({ folders: { '/': join(app, 'dist') }, files, headers: strictPolicy }));
});

test('esbuild, once the binaries are copied beside the bundle', async () => {
  const flags = ['--bundle', '--format=esm', '--outdir=out', '--log-level=warning'];
  expect(await run(app, 'node_modules/.bin/esbuild', 'page.js', 'worker.js', ...flags)).toBe('');
  const files = { '/index.html': readFileSync(join(app, 'index.html')) };
  const address = await host({ folders: { '/': join(app, 'out') }, files, headers: strictPolicy });
  await expectPage(address, /copy node_modules\/midfea\/dist\/midfea/);

  cpSync(join(app, 'node_modules/midfea/dist/midfea'), join(app, 'out/midfea'), { recursive: true });
  await expectWorkingPage(address);
});

// npm builds a git dependency from nothing, which takes minutes: `npm run test:git` asks for it.
test.runIf(process.env.MIDFEA_TEST_GIT)('the last commit, from its git URL', { timeout: 1_800_000 }, async () => {
  const folder = join(scratch.path, 'from-git');
  createApp(folder);
  await install(folder, '--omit=dev', `git+file://${root}#${(await run(root, 'git', 'rev-parse', 'HEAD')).trim()}`);
  expect(await teachInNode(folder)).toBe('across down\n');
});
