import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { strToU8, unzipSync, zipSync } from 'fflate';
import { loadModel } from 'midfea';
import { limits, readProject, writeProject } from 'midfea/train';
import { afterAll, describe, expect, test } from 'vitest';
import { expectSameAnswers, predictProbesWithCli } from '../support/answers.js';
import { midfea } from '../support/cli.js';
import { encodePng } from '../support/files.js';
import { dataRoot, scratchFolder } from '../support/paths.js';
import { drawShape, probes, seededRandom } from '../support/pictures.js';
import { addShapes, nameShapes, testTrainer } from '../support/teaching.js';

const scratch = scratchFolder();
afterAll(() => scratch.remove());

const png = encodePng(drawShape('disc', 0, 16, 16));
const awkwardNames = ['10', '3', '<b>a</b>', 'a/b', '__proto__', '猫', 'A/B', '..', 'con', 'train', '\ufeffx '];

function zip(paths: string[], others: Record<string, string> = {}): Uint8Array {
  const texts = Object.entries(others).map(([path, text]) => [path, strToU8(text)] as const);
  return zipSync(Object.fromEntries([...paths.map((path) => [path, png] as const), ...texts]), { level: 0 });
}

describe('a saved project', () => {
  test('trains the same model again, whatever was done before saving, and so does the command', async () => {
    const trainer = await testTrainer();
    const stray = await trainer.add(drawShape('cross', 9), 'stripes');
    const ids = await addShapes(trainer);
    await trainer.train();
    await Promise.all([
      trainer.remove(ids[2]!),
      trainer.move(stray, 'cross'),
      trainer.add(drawShape('disc', 9), 'disc'),
    ]);
    const [model, project] = [await trainer.train(), await trainer.saveProject()];

    const reopened = await testTrainer({ project });
    expect(Buffer.compare((await reopened.train()).save(), model.save())).toBe(0);
    expect(Buffer.compare(await reopened.saveProject(), project)).toBe(0);

    const [projectPath, modelPath] = [join(scratch.path, 'project.zip'), join(scratch.path, 'project.midfea')];
    writeFileSync(projectPath, project);
    await midfea('train', projectPath, '--set', 'dictionary=shared', '-o', modelPath);
    const answers = await Promise.all(probes().map((picture) => model.predict(picture)));
    expectSameAnswers(answers, await predictProbesWithCli(modelPath, scratch.path), 0.05);
  });

  test('keeps awkward class names, in order, through the package and the command', async () => {
    const trainer = await testTrainer();
    await Promise.all(awkwardNames.map((name, seed) => trainer.add(drawShape('disc', seed), name)));
    const path = join(scratch.path, 'names.zip');
    writeFileSync(path, await trainer.saveProject());
    await midfea('train', path, '--set', 'dictionary=shared', '-o', `${path}.midfea`);
    for (const model of [await (await testTrainer({ project: path })).train(), await loadModel(`${path}.midfea`)]) {
      expect(model.labels).toEqual(awkwardNames);
      expect(Object.keys((await model.predict(drawShape('disc', 0))).scores).sort()).toEqual([...awkwardNames].sort());
    }
  });

  test('gives any names safe and distinct folders', async () => {
    const random = seededRandom(3);
    const pieces = [...'aAé./\\%:* ~2', 'e\u0301', 'nul', '__MACOSX', '\n', '\u0085', '😀', 'x'.repeat(200)];
    const name = () =>
      Array.from({ length: 1 + random() * 3 }, () => pieces[Math.floor(random() * pieces.length)]).join('');
    const classes = [...new Set(Array.from({ length: 500 }, name))];
    const samples = classes.slice(1).map((target, burst) => ({ target, burst, picture: new Blob([png as BlobPart]) }));
    const archive = await writeProject({ classes, samples, mirror: true });
    expect(await readProject(archive)).toMatchObject({ classes, samples, mirror: true, skipped: [] });

    const folders = Object.keys(unzipSync(new Uint8Array(await archive.arrayBuffer()))).filter((path) =>
      path.endsWith('/'),
    );
    expect(new Set(folders.map((folder) => folder.normalize().toLowerCase())).size).toBe(classes.length);
    for (const folder of folders) expect(folder).toMatch(/^(?!\.|nul[./])[^/\\:*\n]{1,200}(?<![. ])\/$/);
  });

  test('gives back the same samples from PNG and, once those fill their share of memory, from JPEG', async () => {
    const trainer = await testTrainer();
    const kept = async (id: number) => Buffer.from(await (await trainer.picture(id)).arrayBuffer());
    const ids = await addShapes(trainer);
    const oldest = await kept(ids[0]!);
    // Each is as large as twelve camera frames.
    const strip = { data: new Uint8Array(4096 * 256), width: 4096, height: 256 };
    const crowd = await Promise.all(Array.from({ length: 40 }, () => trainer.add(strip, 'crowd')));
    const late = [drawShape('cross', 9, 640, 480), drawShape('cross', 9)].map((each) => trainer.add(each, 'cross'));
    await Promise.all(crowd.map((id) => trainer.remove(id)));
    for (const id of await Promise.all(late)) {
      const picture = await trainer.picture(id);
      expect(picture.type).toBe('image/jpeg');
      expect(await kept(await trainer.add(picture, 'cross'))).toEqual(await kept(id));
    }

    await trainer.setMirror(true);
    const reopened = await testTrainer({ project: await trainer.saveProject() });
    const model = await trainer.train();
    expect(Buffer.compare((await reopened.train()).save(), model.save())).toBe(0);
    expect(model.report.mistakes).toEqual([]);
    expect(await kept(await trainer.add(drawShape('disc', 0), 'disc'))).toEqual(oldest);
  });

  test('remembers its recipe, unless another is asked for', async () => {
    const trainer = await testTrainer({ recipe: 'compact' });
    await trainer.add(drawShape('disc', 0), 'disc');
    const project = await writeProject(await readProject(await trainer.saveProject()));
    expect((await readProject(project)).recipe).toBe('compact');
    expect((await testTrainer({ project })).recipe).toBe('compact');
    expect((await testTrainer({ project, recipe: 'default' })).recipe).toBe('default');
  });

  test('of the first release, which holds small crops and names no recipe, opens whole and trains', async () => {
    const project = join(import.meta.dirname, 'fixtures/format-1.zip');
    const trainer = await testTrainer({ project });
    expect([trainer.classes, trainer.recipe, trainer.framing.mirror]).toEqual([['disc', 'a/b', '猫'], 'default', true]);
    expect(trainer.samples.map(({ burst }) => burst)).toEqual([0, 1, 2, 0, 1, 2, 0, 1, 2]);
    expect(await nameShapes(await trainer.train())).toEqual(trainer.classes);
    await trainer.setRecipe('compact');
    expect(await nameShapes(await trainer.train())).toEqual(trainer.classes);

    const pictures = (archive: Uint8Array) => unzipSync(archive, { filter: ({ name }) => name.endsWith('.png') });
    const saved = Object.values(pictures(await trainer.saveProject()));
    expect(saved).toHaveLength(9);
    expect(saved.map(String)).toEqual(Object.values(pictures(readFileSync(project))).map(String));
  });
});

describe('folders as people have them', () => {
  test.each<[string, string[], string[]]>([
    ['any letter case, and natural order', ['10/a.PNG', '9/a.JPEG'], ['9', '10']],
    ['a wrapper', ['data/pets/cat/1.png', 'data/pets/dog/1.png', 'data/pets/cover.png'], ['cat', 'dog']],
    ['nested folders', ['cat/monday/1.png', 'cat/1.png', 'dog/1.png'], ['cat', 'cat', 'dog']],
    ['one class', ['cat/1.png'], ['cat']],
    [
      'litter',
      ['cat/1.png', 'cat/._1.png', '__MACOSX/cat/1.png', 'dog/.ipynb_checkpoints/1.png', '../dog/1.png'],
      ['cat'],
    ],
    ['a split', ['x/Train/cat/1.png', 'x/Train/dog/1.png', 'x/val/cat/1.png', 'x/test/1.png'], ['cat', 'dog']],
    ['trains and buses', ['train/1.png', 'bus/1.png'], ['bus', 'train']],
    ['accents composed either way', ['caf\u00e9/1.png', 'cafe\u0301/2.png'], ['café', 'café']],
  ])('%s', async (_, paths, targets) => {
    const entries = paths.map((path) => ({ path, file: new Blob() }));
    for (const { classes, samples } of [await readProject(zip(paths)), await readProject(entries)]) {
      expect([classes, samples.map(({ target }) => target)]).toEqual([[...new Set(targets)], targets]);
    }
  });

  test('a damaged picture and a stray file are named and skipped', async () => {
    const project = zip(['cat\\1.png', 'dog\\1.png'], { 'dog/2.png': 'oops', 'dog/3.jpg': '', 'notes.txt': '' });
    const trainer = await testTrainer({ project });
    expect(trainer.samples.map(({ target }) => target)).toEqual(['cat', 'dog']);
    expect(trainer.skipped.map(({ path }) => path).sort()).toEqual(['dog/2.png', 'dog/3.jpg', 'notes.txt']);
  });

  test('a project that was unpacked, edited and zipped again', async () => {
    const manifest = { format: 1, classes: [{ name: 'a/b', folder: 'a%2Fb' }], samples: [{ path: 'a%2Fb/gone.png' }] };
    const project = await readProject(
      zip(['p/a%2Fb/new.png', 'p/1/1.png'], { 'p/midfea.json': JSON.stringify(manifest) }),
    );
    expect(project).toMatchObject({
      classes: ['a/b', '1'],
      samples: [{}, {}],
      skipped: [{ path: 'p/a%2Fb/gone.png' }],
    });
  });

  test("Teachable Machine's projects and samples", async () => {
    const paths = ['z/y-!-0.jpg', 'z/y-!-1.jpg', '.猫-!-0.jpg'];
    expect((await readProject(zip(paths, { 'manifest.json': '{"type":"image"}' }))).classes).toEqual(['z/y', '.猫']);
    const samples = new File([zip(['0.jpg', '1.jpg']) as BlobPart], 'Thumbs up-samples (1).zip');
    expect(await readProject(samples)).toMatchObject({ classes: ['Thumbs up'], samples: [{}, {}] });
  });

  test('a folder of samples downloads', async () => {
    const downloads = ['cat-samples.zip', 'cat-samples (1).zip', 'dog-samples.zip'].map((name) => `pets/${name}`);
    const folder = downloads.map((path) => ({ path, file: new Blob([zip(['0.jpg']) as BlobPart]) }));
    for (const input of [folder, zipSync(Object.fromEntries(downloads.map((path) => [path, zip(['0.jpg'])])))]) {
      expect((await readProject(input)).samples.map(({ target }) => target)).toEqual(['cat', 'cat', 'dog']);
    }
  });

  const formats = join(dataRoot ?? '', 'formats');
  test.runIf(dataRoot && existsSync(formats))('real samples downloads and PNGs open in Node', async () => {
    const trainer = await testTrainer({ project: join(formats, 'teachable-machine/Class 1-samples.zip') });
    expect([trainer.classes, trainer.skipped]).toEqual([['Class 1'], []]);
    const before = trainer.samples.length;
    const names = readdirSync(join(formats, 'png')).filter((name) => name.endsWith('.png'));
    for (const name of names) await trainer.add(new Blob([readFileSync(join(formats, 'png', name))]), 'png');
    expect(trainer.samples).toHaveLength(before + names.length);
  });
});

describe('refusals', () => {
  /** A small zip whose directory says that each file unpacks to this size. */
  function claiming(files: number, bytes: number): Uint8Array {
    const archive = Buffer.from(zip(Array.from({ length: files }, (_, i) => `cat/${i}.png`)));
    for (let at = -1; (at = archive.indexOf('PK\x01\x02', at + 1)) >= 0;) archive.writeUInt32LE(bytes, at + 24);
    return archive;
  }

  test.each<[string, Uint8Array, string, RegExp]>([
    ['text', strToU8('hello'), 'BAD_PROJECT', /not a zip/],
    ['a cut zip', zip(['cat/1.png']).slice(0, -30), 'BAD_PROJECT', /cut short/],
    ['no pictures', zip([], { 'a.txt': '' }), 'BAD_PROJECT', /no pictures/],
    ['a split with no classes', zip(['train/1.png', 'test/1.png']), 'BAD_PROJECT', /no class folders/],
    ['a pose project', zip(['a-!-0.jpg'], { 'manifest.json': '{"type":"pose"}' }), 'BAD_PROJECT', /pose/],
    ['a damaged manifest', zip([], { 'midfea.json': '{"format":1,"classes":[null]}' }), 'BAD_PROJECT', /damaged/],
    ['a later format', zip([], { 'midfea.json': '{"format":2}' }), 'NEWER_PROJECT', /Upgrade/],
    ['a later recipe', zip([], { 'midfea.json': '{"format":1,"recipe":"vast"}' }), 'NEWER_PROJECT', /Upgrade/],
    ['a huge file', claiming(1, limits.fileBytes + 1), 'TOO_LARGE', /cat\/0.png/],
    ['a huge total', claiming(9, limits.fileBytes), 'TOO_LARGE', /unpacked/],
  ])('%s', async (_, project, code, message) => {
    await expect(readProject(project)).rejects.toMatchObject({
      code,
      message: expect.stringMatching(message) as string,
    });
  });

  test.each([
    ['model.json', 'metadata.json', 'weights.bin'],
    ['keras_model.h5', 'labels.txt'],
    ['model.savedmodel/saved_model.pb', 'labels.txt'],
    ['model_unquant.tflite', 'labels.txt'],
    ['tm_template_script/tm_template_script.ino'],
  ])("Teachable Machine's export with %s says what to use instead", async (...paths) => {
    await expect(readProject(zip(paths))).rejects.toThrow(/model export.*Download project as file/);
  });

  test('reach the caller of createTrainer', async () => {
    await expect(testTrainer({ project: zip([], { 'midfea.json': '{"format":2}' }) })).rejects.toMatchObject({
      code: 'NEWER_PROJECT',
    });
  });
});
