import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { expectSameAnswers, trainReference, type Reference } from '../support/answers.js';
import { findProgram } from '../support/browser.js';
import { encodePng } from '../support/files.js';
import { compileForPage, siteFor } from '../support/page.js';
import { root, scratchFolder } from '../support/paths.js';
import { drawShape, shapes } from '../support/pictures.js';
import { serve } from '../support/server.js';
import type { Results } from './other-browsers.page.js';

const scratch = scratchFolder();
const firefox = findProgram('firefox-esr', 'firefox');
// On Debian: apt-get install webkit2gtk-driver xvfb xauth
const xvfb = findProgram('xvfb-run');
const webkit = readdirSync('/usr/lib')
  .flatMap((folder) => ['4.1', '4.0'].map((version) => `/usr/lib/${folder}/webkit2gtk-${version}/MiniBrowser`))
  .find((path) => existsSync(path));
let reference: Reference;

beforeAll(async () => {
  reference = await trainReference(scratch.path);
});
afterAll(() => scratch.remove());

async function resultsIn(program: string, options: string[], query = ''): Promise<unknown> {
  const files = {
    '/index.html': '<!doctype html><body><script type="module" src="/page.js"></script>',
    '/shapes.midfea': reference.bytes,
    '/disc.png': encodePng(drawShape('disc', 100, 640, 480)),
    '/worker.js': await compileForPage(join(root, 'tests/package/pages/worker.ts')),
  };
  const site = await siteFor(join(import.meta.dirname, 'other-browsers.page.ts'), { files });
  const posted = new Promise((resolve) => (site.files['/results'] = (request) => resolve(json(request))));
  const server = await serve(site);
  const env = { ...process.env, HOME: scratch.path };
  const browser = spawn(program, [...options, `${server.url}/${query}`], { stdio: 'ignore', detached: true, env });
  const exited = once(browser, 'exit');
  onTestFinished(async () => {
    if (browser.exitCode === null) process.kill(-browser.pid!);
    await Promise.all([exited, server.close()]);
  });

  return Promise.race([posted, exited.then(() => ({ error: 'The browser quit.' }))]);
}

async function expectAgreement(...launch: Parameters<typeof resultsIn>): Promise<Results> {
  const results = (await resultsIn(...launch)) as Results;
  expect(results).not.toHaveProperty('error');
  for (const { answers } of results.bySource) expectSameAnswers(answers, reference.answers);
  expect(results.taught).toEqual(shapes);
  return results;
}

function firefoxOptions(preferences = ''): string[] {
  const profile = mkdtempSync(join(scratch.path, 'profile-'));
  writeFileSync(join(profile, 'user.js'), preferences);
  return ['--headless', '--no-remote', '--profile', profile];
}

test.runIf(firefox)("Firefox gives the command's answers, trains and watches", async () => {
  const { watched } = await expectAgreement(firefox!, firefoxOptions(), '?watch');
  expect(watched).toEqual(shapes);
});

test.runIf(firefox)('Firefox that resists fingerprinting neither classifies nor records its noise', async () => {
  const options = firefoxOptions('user_pref("privacy.resistFingerprinting", true);');
  expect(await resultsIn(firefox!, options, '?outcomes')).toEqual({
    pixels: 'disc',
    canvas: 'UNSUPPORTED',
    file: 'UNSUPPORTED',
    recordedCanvas: 'UNSUPPORTED',
    recordedFile: 'UNSUPPORTED',
  });
});

// It cannot watch: without a GL video sink, drawing a video always gives its first frame.
test.runIf(xvfb && webkit)("WebKitGTK gives the command's answers, and trains", async () => {
  await expectAgreement(xvfb!, ['--auto-servernum', webkit!]);
});
