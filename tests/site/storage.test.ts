import { randomBytes } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { strFromU8, unzipSync } from 'fflate';
import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { writePng } from '../support/files.js';
import {
  alertsOn,
  button,
  card,
  classesOn,
  downloadTo,
  dropOn,
  subPath,
  textOf,
  train,
  untilSaved,
  useSite,
} from './site.js';
import { studioOn, threeEach } from './studio.js';

const site = useSite();
const { openWithShapes, downloadProject } = studioOn(site);

interface StoredRow {
  store: string;
  key: string;
  fields: { kind?: string; classId?: number };
  type?: string;
}

/** Every row that version 0.1 stored after recording, importing and training. A row's bytes are a file named by its key. */
const released = unzipSync(readFileSync(join(import.meta.dirname, 'fixtures/stored-by-0.1.zip')));
const releasedRows = JSON.parse(strFromU8(released['rows.json']!)) as StoredRow[];

/** Leaves the page with that version's database open, as a tab of it would. */
async function storeAsReleased(page: Page, address: string): Promise<void> {
  await page.route(address, (route) => route.fulfill({ body: '', contentType: 'text/html' }));
  await page.goto(address);
  const rows = releasedRows.map((row) => ({ ...row, bytes: Array.from(released[row.key] ?? []) }));
  await page.evaluate(async (json) => {
    const request = indexedDB.open(`midfea ${new URL('.', location.href).pathname}`, 1);
    request.onupgradeneeded = () => {
      const stores = new Map(['project', 'model'].map((name) => [name, request.result.createObjectStore(name)]));
      for (const { store, key, fields, type, bytes } of JSON.parse(json) as typeof rows) {
        const content = { bytes: new Uint8Array(bytes).buffer, type };
        stores.get(store)!.put(type === undefined ? { fields } : { fields, content }, key);
      }
    };
    await new Promise((resolve) => (request.onsuccess = resolve));
    Object.assign(window, { connection: request.result });
  }, JSON.stringify(rows));
}

test('a project and a model that version 0.1 stored open whole, once its last tab has closed', async () => {
  let oldTab: Page;
  const page = await site.open('teach', {
    async prepare(blank, origin) {
      oldTab = await blank.context().newPage();
      await storeAsReleased(oldTab, encodeURI(`${origin}${subPath}old`));
    },
  });
  await textOf(page.getByRole('main')).toContain('Another tab has an earlier version');
  await oldTab!.close();

  // The last is one that had lost its own row, and showed as "Recovered".
  const classes = [
    ['disc', 4],
    ['Class 2', 3],
    ['Class 3', 2],
  ];
  await classesOn(page).toEqual(classes);
  const saved = await downloadProject(page);
  const base64 = (bytes: Uint8Array) => Buffer.from(bytes).toString('base64');
  const stored = releasedRows.filter(({ fields }) => fields.kind === 'sample');
  const downloaded = await Promise.all(
    saved.samples.map(async ({ picture }) => base64(new Uint8Array(await picture.arrayBuffer()))),
  );
  expect(downloaded).toEqual(stored.map(({ key }) => base64(released[key]!)));
  expect([saved.mirror, saved.samples.map(({ burst }) => burst)]).toEqual([true, [0, 0, 1, 1, ...Array<undefined>(5)]]);
  const model = await downloadTo(site.inScratch('old.midfea'), button(page, /^Download old model/));
  expect(base64(readFileSync(model))).toBe(base64(released.latest!));
  await textOf(page.getByRole('region', { name: 'How well it does' })).toContain('right on 9 pictures');

  await train(page);
  await card(page, 'Class 3').getByRole('textbox').fill('stripes');
  await button(card(page, 'disc'), 'Delete class').click();
  await untilSaved(page);
  await page.reload();
  await classesOn(page).toEqual([classes[1], ['stripes', 2]]);
  await button(page, 'Bin').click();
  await button(page, /^Restore: The class “disc”, with 4/).waitFor();
});

test('work that the browser has not promised to keep is said to be at risk, until it is downloaded', async () => {
  const answering = (answer: boolean) => ({
    prepare: (page: Page) => page.addInitScript(`navigator.storage.persist = async () => ${answer}`),
  });
  const page = await openWithShapes(answering(false));
  await textOf(page.getByRole('main')).toContain('seven days');
  await downloadTo(site.inScratch('copy.zip'), button(page, 'Download a copy'));
  await textOf(page.getByRole('main')).not.toContain('seven days');
  await button(card(page, 'disc'), 'Delete class').click();
  await textOf(page.getByRole('main')).toContain('seven days');

  const promised = await openWithShapes(answering(true));
  await textOf(promised.getByRole('main')).not.toContain('seven days');
});

test('storage that is cleared under an open tab is reported, and all can be saved again', async () => {
  const page = await openWithShapes();
  await untilSaved(page);
  const devtools = await page.context().newCDPSession(page);
  await devtools.send('Storage.clearDataForOrigin', { origin: new URL(page.url()).origin, storageTypes: 'all' });
  await textOf(page.getByTestId('save-status')).toContain('Not saved');
  await alertsOn(page).toContain('storage was cleared');
  await button(page, 'Try saving again').click();
  await untilSaved(page);
  await page.reload();
  await classesOn(page).toEqual(threeEach);
});

test('a full disk is reported, and the work is kept until there is room', async () => {
  let setQuota: (quotaSize?: number) => Promise<unknown>;
  const page = await site.open('teach', {
    // Before the first write, because Chromium remembers for a while how much room there was.
    async prepare(blank, origin) {
      const devtools = await blank.context().newCDPSession(blank);
      setQuota = (quotaSize) => devtools.send('Storage.overrideQuotaForOrigin', { origin, quotaSize });
      await setQuota(20_000);
    },
  });
  const noise = { data: new Uint8ClampedArray(randomBytes(128 * 128 * 4)), width: 128, height: 128 };
  await dropOn(card(page, 'Class 1'), [writePng(site.inScratch('noise.png'), noise)]);
  await alertsOn(page).toContain('The disk is full');
  await downloadTo(site.inScratch('rescued.zip'), button(page, 'Download project'));

  await setQuota!();
  await button(page, 'Try saving again').click();
  await untilSaved(page);
  await page.reload();
  await classesOn(page).toEqual([
    ['Class 1', 1],
    ['Class 2', 0],
  ]);
});
