// A first visit, in a browser of its own that nothing drives: a debugger would add to every request and script.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync } from 'node:fs';
import { text } from 'node:stream/consumers';
import { chromiumPath } from '../../tests/support/browser.ts';
import type { Chromium } from '../common/chromium.ts';
import { scratch } from '../common/paths.ts';

const FLAGS = ['--headless', '--no-sandbox', '--disable-background-networking', '--disable-component-update'];

export interface Visit {
  /** A bundle that exports `firstPrediction(canvas, model)`. */
  script: string;
  photo: string;
  model?: string;
  /** Makes midfea load the binary that Safari gets. */
  withoutRelaxedSimd?: boolean;
}

/** Runs in the page. */
async function timeVisit({ script, photo, model, withoutRelaxedSimd }: Visit): Promise<number> {
  if (withoutRelaxedSimd) WebAssembly.validate = () => false;
  const bitmap = await createImageBitmap(await (await fetch(photo)).blob());
  const canvas = Object.assign(document.createElement('canvas'), { width: bitmap.width, height: bitmap.height });
  document.body.appendChild(canvas).getContext('2d')?.drawImage(bitmap, 0, 0);
  // The browser's own start-up must be over.
  await new Promise((resolve) => setTimeout(resolve, 2000));
  const start = performance.now();
  const page = (await import(script)) as { firstPrediction: (canvas: HTMLCanvasElement, model?: string) => unknown };
  await page.firstPrediction(canvas, model);
  return performance.now() - start;
}

/** The time from asking for the script to the first answer, and what was fetched in it. */
export async function firstVisit({ files, server }: Chromium, visit: Visit) {
  files['/visit.html'] = `<!doctype html><link rel="icon" href="data:,"><body><script>
    (${String(timeVisit)})(${JSON.stringify(visit)}).catch(String).then((body) => fetch('/result', { method: 'POST', body }))
  </script>`;
  const reported = new Promise<string>((resolve) => {
    files['/result'] = (request, response) => resolve(text(request).finally(() => response.end()));
  });
  const profile = `--user-data-dir=${mkdtempSync(scratch('profile-'))}`;
  const browser = spawn(chromiumPath(), [...FLAGS, profile, `${server.url}/visit.html`], { stdio: 'ignore' });
  const exited = once(browser, 'exit');
  const result = await Promise.race([reported, exited.then(() => 'Chromium ended early.')]);
  browser.kill();
  await exited;
  if (Number.isNaN(Number(result))) throw new Error(result);
  return { ms: Number(result), requests: server.requests.slice(server.requests.lastIndexOf(visit.script), -1) };
}
