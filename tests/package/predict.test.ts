import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { limits, loadModel, MidfeaError, type Model, type Source } from 'midfea';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { expectSameAnswers, trainReference, type Reference } from '../support/answers.js';
import { midfea, predictWithCli } from '../support/cli.js';
import { writePng } from '../support/files.js';
import { root, scratchFolder } from '../support/paths.js';
import { drawClutter, drawShape, paint, probes, seededRandom, shapes } from '../support/pictures.js';
import { serve } from '../support/server.js';

const scratch = scratchFolder();
const disc = drawShape('disc', 100);
let reference: Reference;
let model: Model;

beforeAll(async () => {
  reference = await trainReference(scratch.path);
  model = await loadModel(reference.bytes);
});
afterAll(() => scratch.remove());

const predictAll = (predictor: Model) => Promise.all(probes().map((picture) => predictor.predict(picture)));

describe('predict', () => {
  test("gives the command's answers, however calls overlap", async () => {
    expectSameAnswers(await predictAll(model), reference.answers);
    expect(reference.answers.some(({ confidence }) => confidence < 0.9)).toBe(true);
  });

  test('names each shape, and knows what it has never seen', async () => {
    for (const shape of shapes) {
      const { label, confidence, unknown, scores } = await model.predict(drawShape(shape, 100));
      expect([label, unknown, Object.getPrototypeOf(scores)]).toEqual([shape, false, null]);
      expect(confidence).toBe(scores[shape]);
      expect(Object.values(scores).reduce((sum, score) => sum + score)).toBeCloseTo(1, 4);
    }
    expect((await model.predict(drawClutter(1))).unknown).toBe(true);
  });

  test("ranks the classes as the command's scores do", async () => {
    (await predictAll(model)).forEach(({ ranking, label, confidence }, index) => {
      const expected = Object.entries(reference.answers[index]!.scores).sort(([, a], [, b]) => b - a);
      expect(ranking).toEqual(
        expected.map(([name, score]) => ({ label: name, confidence: expect.closeTo(score, 3) as number })),
      );
      expect(ranking[0]).toEqual({ label, confidence });
    });
  });

  test('reads 1, 3 and 4 channels alike, and transparency as white', async () => {
    const tone = (x: number, y: number) => (Math.hypot(x - 40, y - 30) < 18 ? 20 : 255);
    const rgba = paint(80, 60, (x, y) => [tone(x, y), tone(x, y), tone(x, y)]);
    const expected = await model.predict(rgba);
    expect(await model.predict({ ...rgba, data: rgba.data.filter((_, i) => i % 4 < 3) })).toEqual(expected);
    expect(await model.predict({ ...rgba, data: rgba.data.filter((_, i) => i % 4 === 0) })).toEqual(expected);
    const cutOut = paint(80, 60, (x, y) => (tone(x, y) === 255 ? [9, 99, 0, 0] : [20, 20, 20]));
    expect(await model.predict(cutOut)).toEqual(expected);
  });

  test("gives a regressor's value", async () => {
    const rows = Array.from({ length: 24 }, (_, i) => {
      const size = 0.15 + i / 100;
      return `${writePng(join(scratch.path, `sizes/${i}.png`), drawShape('disc', i, 96, 96, size))},${size * 100}`;
    });
    const [table, path] = [join(scratch.path, 'sizes.csv'), join(scratch.path, 'sizes.midfea')];
    writeFileSync(table, ['path,size', ...rows].join('\n'));
    await midfea('train', table, '--regress', 'size', '-o', path);

    const picture = drawShape('disc', 100, 96, 96, 0.33);
    const [expected] = await predictWithCli(path, [writePng(join(scratch.path, 'size.png'), picture)]);
    const regressor = await loadModel(path);
    const { value, ranking } = await regressor.predict(picture);
    expect([regressor.kind, regressor.labels, ranking]).toEqual(['regressor', [], []]);
    expect(value).toBeCloseTo(expected!.value!, 2);
    expect(Math.abs(value! - 33)).toBeLessThan(5);
  });

  test.each<[string, unknown, string]>([
    ['nothing', undefined, 'BAD_IMAGE'],
    ['an address', 'cat.jpg', 'BAD_IMAGE'],
    ['a file, in Node', new Blob(['x']), 'BAD_IMAGE'],
    ['no pixels', { data: new Uint8Array(), width: 0, height: 0 }, 'BAD_IMAGE'],
    ['too few bytes', { data: new Uint8Array(15), width: 2, height: 2 }, 'BAD_IMAGE'],
    ['two channels', { data: new Uint8Array(8), width: 2, height: 2 }, 'BAD_IMAGE'],
    ['floats', { data: new Float32Array(4), width: 2, height: 2 }, 'BAD_IMAGE'],
    ['a fractional side', { data: new Uint8Array(5), width: 2.5, height: 2 }, 'BAD_IMAGE'],
    ['too long a side', { data: new Uint8Array(limits.side + 1), width: limits.side + 1, height: 1 }, 'TOO_LARGE'],
  ])('refuses %s', async (_, source, code) => {
    await expect(model.predict(source as Source)).rejects.toMatchObject({ code, constructor: MidfeaError });
  });
});

describe('looking inside', () => {
  test("embed gives the command's features", async () => {
    const path = join(scratch.path, 'X.npy');
    writePng(join(scratch.path, 'one/disc/0.png'), disc);
    await midfea('extract', reference.path, join(scratch.path, 'one'), '-o', path);
    const features = await model.embed(disc);
    const expected = new Float32Array(new Uint8Array(readFileSync(path).subarray(-features.byteLength)).buffer);
    expect(Math.hypot(...features)).toBeCloseTo(1, 2);
    expect(Math.hypot(...features.map((value, i) => value - expected[i]!))).toBeLessThan(0.001);
  });

  test('explain finds the evidence on the shape', async () => {
    const { data, width, height, region } = await model.explain(drawShape('stripes', 100, 120, 120, 0.25));
    expect([data.length, region]).toEqual([width * height, model.region(120, 120)]);
    const peak = data.indexOf(Math.max(...data));
    expect(Math.abs((peak % width) / width - 0.5)).toBeLessThan(0.36);
    expect(Math.abs(peak / width / height - 0.5)).toBeLessThan(0.36);
    expect((await model.explain(disc, { label: 'disc' })).data).toEqual((await model.explain(disc)).data);
    expect((await model.explain(disc, { label: 'cross' })).data).not.toEqual((await model.explain(disc)).data);
    await expect(model.explain(disc, { label: 'cat' })).rejects.toMatchObject({ code: 'BAD_SETTING' });
    await expect(model.explain(disc, { neuron: -1 })).rejects.toMatchObject({ code: 'BAD_SETTING' });
  });

  test("stages run from the framed picture to the neurons, and the strongest is the class's own", async () => {
    const stages = await model.stages(disc);
    for (const { data, width, height, channels } of [...stages, ...model.filters()]) {
      expect(data.length).toBe(width * height * channels);
    }
    expect(stages[0]).toMatchObject({ kind: 'picture', width: model.framing.width, channels: 3 });
    const { data } = stages.at(-1)!;
    expect(model.labels[model.neuronClasses()[data.indexOf(Math.max(...data))]!]).toBe('disc');
  });
});

describe('loadModel', () => {
  test('takes a path, an address, a Blob and bytes within a larger buffer', async () => {
    const server = await serve({ files: { '/shapes.midfea': reference.bytes } });
    const padded = new Uint8Array([1, ...reference.bytes, 2]);
    const files = [reference.path, pathToFileURL(reference.path), `${server.url}/shapes.midfea`];
    for (const file of [...files, new Blob([reference.bytes]), padded.subarray(1, -1), padded.slice(1, -1).buffer]) {
      expect(await (await loadModel(file)).predict(disc)).toEqual(await model.predict(disc));
    }
    await server.close();
  });

  test('names what is wrong with an address', async () => {
    const server = await serve({ files: { '/page.midfea': '\n<!doctype html><title>App</title>' } });
    await expect(loadModel(`${server.url}/page.midfea`)).rejects.toThrow(/HTML page/);
    await expect(loadModel(`${server.url}/missing`)).rejects.toThrow(/answered 404/);
    await expect(loadModel(server.url, { signal: AbortSignal.abort() })).rejects.toMatchObject({ name: 'AbortError' });
    await server.close();
    await expect(loadModel(join(scratch.path, 'missing'))).rejects.toMatchObject({ code: 'FETCH_FAILED' });
  });

  test.each(['{"modelTopology":{"class_name":"Sequential"}}', '{\n "tfjsVersion": "1.3.1",\n "tmVersion": "2.4.5"\n}'])(
    "says what to do with Teachable Machine's %j",
    async (text) => {
      const message = expect.stringMatching(/Download project as file.*studio/) as string;
      await expect(loadModel(new Blob([text]))).rejects.toMatchObject({ code: 'BAD_MODEL', message });
    },
  );

  test('refuses every cut or altered file, and still works after thousands of them', async () => {
    const random = seededRandom(1);
    const codes = new Set<string>();
    for (let i = 0; i < 4000; i++) {
      const position = Math.floor(random() * (i < 100 ? reference.bytes.length : 64));
      const damaged = Uint8Array.prototype.slice.call(reference.bytes, 0, i < 50 ? undefined : position);
      damaged[position]! ^= 1;
      codes.add(await loadModel(damaged).then(String, (error: MidfeaError) => error.code));
    }
    codes.delete('NEWER_MODEL');
    expect([...codes]).toEqual(['BAD_MODEL']);
    expectSameAnswers(await predictAll(model), reference.answers);
  });
});

test.each<[RegExp, () => Promise<unknown>]>([
  [/loadModel has no option "flip"/, () => loadModel(reference.bytes, { flip: true } as object)],
  [/loadModel was given String/, () => loadModel(reference.bytes, 'metadata.json' as never)],
  [/loadModel was given Function/, () => loadModel(reference.bytes, (() => {}) as never)],
  [/explain has no option "class".*label, neuron/, () => model.explain(disc, { class: 'disc' } as object)],
  [/watch has no option "smooth"/, () => model.watch(undefined as never, { smooth: 0 } as object).next()],
  [/smoothing must be a number/, () => model.watch(undefined as never, { smoothing: '0' } as object).next()],
])('bad options are refused: %s', async (words, call) => {
  await expect(call()).rejects.toMatchObject({ code: 'BAD_SETTING', message: expect.stringMatching(words) as string });
});

describe('memory', () => {
  test('a disposed model refuses work, and leaves others alone', async () => {
    const disposed = await loadModel(reference.bytes);
    const begun = disposed.predict(disc);
    disposed[Symbol.dispose]();
    disposed.dispose();
    expect((await begun).label).toBe('disc');
    await expect(disposed.predict(disc)).rejects.toMatchObject({ code: 'DISPOSED' });
    expect((await model.predict(disc)).label).toBe('disc');
  });

  test('grows neither with frames nor with forgotten models', () => {
    const script = join(root, 'tests/package/programs/memory.ts');
    const output = execFileSync(process.execPath, ['--expose-gc', '--import=tsx', script, reference.path], {
      cwd: root,
    });
    const { frames, models } = JSON.parse(String(output)) as Record<'frames' | 'models', number>;
    expect(frames).toBeLessThan(200_000);
    expect(models).toBeLessThan(reference.bytes.length * 50);
  });
});
