import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { decode } from 'fast-png';
import { limits, loadModel, type Source } from 'midfea';
import type { Progress, RecipeName, TrainerOptions } from 'midfea/train';
import { afterAll, describe, expect, test } from 'vitest';
import { expectSameAnswers, predictProbesWithCli } from '../support/answers.js';
import { encodePng } from '../support/files.js';
import { root, scratchFolder } from '../support/paths.js';
import { drawShape, paint, probes, shapes } from '../support/pictures.js';
import { addShapes, nameShapes, testTrainer } from '../support/teaching.js';

const scratch = scratchFolder();
afterAll(() => scratch.remove());
const disc = drawShape('disc', 50);

describe('train', () => {
  test('learns the shapes, and the command agrees with the saved model', async () => {
    const trainer = await testTrainer();
    await addShapes(trainer);
    const progress: Progress[] = [];
    const model = await trainer.train({ onProgress: (each) => progress.push(each) });
    expect(await nameShapes(model)).toEqual(shapes);
    expect(model.report).toMatchObject({
      samples: 18,
      validated: 18,
      accuracy: 1,
      mistakes: [],
      meanAbsoluteError: null,
    });
    expect(model.report.classes[1]).toEqual({ label: 'cross', samples: 6, validated: 6, accuracy: 1 });
    expect(progress.length).toBeGreaterThan(1);
    expect(progress.every(({ phase, fraction }) => phase && fraction >= 0 && fraction <= 1)).toBe(true);

    trainer.dispose();
    const path = join(scratch.path, 'shapes.midfea');
    writeFileSync(path, model.save());
    const answers = await Promise.all(probes().map((picture) => model.predict(picture)));
    expectSameAnswers(answers, await predictProbesWithCli(path, scratch.path));
    await expect(trainer.add(disc, 'disc')).rejects.toMatchObject({ code: 'DISPOSED' });
  });

  test('reports a mislabelled sample by its id, until it is moved', async () => {
    const trainer = await testTrainer();
    await trainer.remove(await trainer.add(disc, 'gone'));
    await addShapes(trainer);
    const id = await trainer.add(disc, 'cross');
    const { report } = await trainer.train();
    expect(report.mistakes[0]).toMatchObject({ id, label: 'cross', predicted: 'disc' });
    expect(report.confusion[1]).toEqual([1, 6, 0]);
    await trainer.move(id, 'disc');
    expect((await trainer.train()).report.mistakes).toEqual([]);
  });

  test('says so when one burst a class leaves nothing to validate on', async () => {
    const trainer = await testTrainer();
    for (const shape of shapes)
      for (const seed of [0, 1, 2]) await trainer.add(drawShape(shape, seed), shape, { burst: shape });
    const { report } = await trainer.train();
    expect(report).toMatchObject({ validated: 0, accuracy: null });
    expect(report.warnings).not.toEqual([]);
  });

  test('predicts a number', async () => {
    const trainer = await testTrainer();
    for (let i = 0; i < 24; i++) await trainer.add(drawShape('disc', i, 96, 96, 0.15 + i / 100), 15 + i);
    await expect(trainer.add(disc, '3')).rejects.toThrow(/names or numbers, not both/);
    const model = await (await testTrainer({ project: await trainer.saveProject() })).train();
    expect(Math.abs((await model.predict(drawShape('disc', 100, 96, 96, 0.33))).value! - 33)).toBeLessThan(5);
    expect(model.report.meanAbsoluteError).toBeLessThan(5);
    expect(model.report.accuracy).toBeNull();
  });

  test('with mirroring, takes the same unmirrored pictures in training and in use', async () => {
    const half = (side: string, seed: number) =>
      paint(64, 64, (x) => (x < 28 + seed === (side === 'left') ? [0, 0, 0] : [255, 255, 255]));
    const trainer = await testTrainer();
    for (let seed = 0; seed < 8; seed++) {
      for (const side of ['left', 'right']) await trainer.add(half(side, seed), side);
      if (seed === 3) await trainer.setMirror(true);
    }
    const reopened = await testTrainer({ project: await trainer.saveProject() });
    const model = await loadModel((await reopened.train()).save());
    expect([model.framing.mirror, (await model.predict(half('left', 4))).label]).toEqual([true, 'left']);
    expect((await trainer.train()).report).toMatchObject({ mistakes: [] });
    expect((await model.stages(half('left', 4)))[0]!.data[0]).toBe(1);
  });

  test('with another recipe, gives the model of a trainer that had it from the start', async () => {
    const [changed, compact] = [await testTrainer(), await testTrainer({ recipe: 'compact' })];
    for (const trainer of [changed, compact]) await addShapes(trainer);
    expect([changed.recipe, (await changed.train()).recipe]).toEqual(['default', 'default']);
    await changed.setRecipe('compact');
    const model = await changed.train();
    expect([changed.recipe, model.recipe, changed.framing]).toEqual(['compact', 'compact', model.framing]);
    expect(Buffer.compare(model.save(), (await compact.train()).save())).toBe(0);

    await expect(changed.setRecipe('paper' as RecipeName)).rejects.toMatchObject({ code: 'BAD_SETTING' });
    expect(changed.recipe).toBe('compact');
  });

  test.each([{ recipe: 'tiny' }, { recepy: 'compact' }, { mirror: 'off' }])(
    'refuses the options %j',
    async (options) => {
      await expect(testTrainer(options as TrainerOptions)).rejects.toMatchObject({ code: 'BAD_SETTING' });
    },
  );

  test('is cancelled before or during the run, and runs again', async () => {
    const trainer = await testTrainer();
    await addShapes(trainer);
    await expect(trainer.train({ signal: AbortSignal.abort() })).rejects.toMatchObject({ name: 'AbortError' });
    const stop = new AbortController();
    const cancelled = trainer.train({ signal: stop.signal, onProgress: () => stop.abort(new Error('enough')) });
    await expect(cancelled).rejects.toThrow('enough');
    expect(await nameShapes(await trainer.train())).toEqual(shapes);
  });

  test('uses the samples of its own call, whatever happens meanwhile', async () => {
    const trainer = await testTrainer();
    const added = addShapes(trainer);
    const first = trainer.train();
    const changes = [
      added,
      trainer.removeClass('cross'),
      trainer.renameClass('disc', 'ball'),
      trainer.add(disc, 'ball'),
    ];
    const [before, after] = await Promise.all([first, trainer.train(), ...changes]);
    expect([before.labels, before.report.samples]).toEqual([shapes, 18]);
    expect([after.labels, after.report.samples]).toEqual([['ball', 'stripes'], 13]);

    const interrupted = trainer.train({ onProgress: () => trainer.dispose() });
    await expect(interrupted).rejects.toMatchObject({ code: 'DISPOSED' });
  });

  test('names what is missing', async () => {
    const trainer = await testTrainer();
    await expect(trainer.train()).rejects.toMatchObject({ code: 'BAD_DATA' });
    await addShapes(trainer, ['disc']);
    await expect(trainer.train()).rejects.toThrow(/only one class/);
    await addShapes(trainer, ['disc', 'cross']);
    await trainer.addClass('vacant');
    await expect(trainer.train()).rejects.toThrow(/vacant/);
  });

  test('lets Node exit when idle, but not before', () => {
    const script = `import { createTrainer } from 'midfea/train';
      createTrainer().then((trainer) => trainer.add({ data: new Uint8Array(4), width: 2, height: 2 }, 'a')).then(console.log);`;
    const options = { cwd: root, timeout: 60_000, encoding: 'utf8' } as const;
    expect(execFileSync(process.execPath, ['--input-type=module', '--eval', script], options)).toMatch(/^\d+\n$/);
  });
});

describe('samples and classes', () => {
  test('a sample is read at the call, and its kept picture adds the same sample again', async () => {
    const trainer = await testTrainer();
    const reused = drawShape('disc', 50);
    const adding = trainer.add(reused, 'a');
    reused.data.fill(0);
    const kept = await trainer.picture(await adding);
    for (const id of [await trainer.add(disc, 'a'), await trainer.add(kept, 'a')]) {
      expect(await (await trainer.picture(id)).arrayBuffer()).toEqual(await kept.arrayBuffer());
    }
  });

  test.each([
    [640, 480, 341, 256],
    [300, 900, 256, 768],
    [200, 150, 200, 150],
    [9000, 40, 4096, 40],
  ])('a frame of %i×%i is kept at %i×%i, unmirrored', async (width, height, ...size) => {
    const trainer = await testTrainer({ mirror: true });
    const frame = paint(width, height, (x, y) => [(255 * x) / width, (255 * y) / height, 77]);
    // Only of the strip is anything cut off.
    const margin = width > 4096 ? (255 * (1 - 4096 / width)) / 2 : 0;
    for (const source of [frame, new Blob([encodePng(frame) as BlobPart])]) {
      const kept = decode(await (await trainer.picture(await trainer.add(source, 'a'))).arrayBuffer());
      expect([kept.width, kept.height]).toEqual(size);
      const corners = [...kept.data.subarray(0, 3), ...kept.data.subarray(-4, -1)];
      const expected = [margin, 0, 77, 255 - margin, 255 - 255 / size[1], 77];
      corners.forEach((level, i) => expect(Math.abs(level - expected[i]!)).toBeLessThan(2));
    }
  });

  test('a declared class stays when empty, and keeps its place', async () => {
    const trainer = await testTrainer();
    await trainer.addClass('declared');
    const ids = [await trainer.add(disc, 'implied'), await trainer.add(disc, 'declared')];
    await trainer.addClass('first', 0);
    expect(trainer.classes).toEqual(['first', 'declared', 'implied']);
    for (const id of ids) await trainer.remove(id);
    expect([trainer.classes, trainer.samples]).toEqual([['first', 'declared'], []]);
  });

  test('a refused call changes nothing', async () => {
    const trainer = await testTrainer();
    const id = await trainer.add(disc, 'a', { burst: 7 });
    await trainer.addClass('b');
    const refusals: [Promise<unknown>, string][] = [
      [trainer.add(null as unknown as Source, 'c'), 'BAD_IMAGE'],
      [trainer.add(new Blob(['not a picture']), 'c'), 'BAD_IMAGE'],
      [trainer.add(disc, ''), 'BAD_DATA'],
      [trainer.add(disc, NaN), 'BAD_DATA'],
      [trainer.add(disc, 3), 'BAD_DATA'],
      [trainer.add(disc, '猫'.repeat(limits.labelBytes)), 'TOO_LARGE'],
      [trainer.remove(id + 100), 'BAD_DATA'],
      [trainer.move(id, '\ud800'), 'BAD_DATA'],
      [trainer.renameClass('a', 'b'), 'BAD_DATA'],
      [trainer.removeClass('c'), 'BAD_DATA'],
    ];
    await Promise.all(refusals.map(([call, code]) => expect(call).rejects.toMatchObject({ code })));
    expect([trainer.classes, trainer.samples]).toEqual([['a', 'b'], [{ id, target: 'a', burst: 7 }]]);
  });
});
