// The command and the package must read every archive alike.
import { zipSync } from 'fflate';
import { readProject } from 'midfea/train';
import { beforeAll, describe, expect, test } from 'vitest';
import { encodePng } from '../support/files.js';
import { drawShape } from '../support/pictures.js';
import { rawZip, type RawEntry } from '../support/raw-zip.js';
import { testTrainer } from '../support/teaching.js';
import { Workspace } from './workspace.js';

const here = new Workspace();
beforeAll(() => void here.trainShapes());

const picture = encodePng(drawShape('disc', 0, 24, 24));
type Files = (string | RawEntry)[];
const entries = (files: Files) =>
  files.map((file) => (typeof file === 'string' ? { name: file, content: file.endsWith('/') ? '' : picture } : file));
const zip = (files: Files) => rawZip(entries(files));
const manifest = (fields: object, name = 'midfea.json') => ({
  name,
  content: JSON.stringify({ format: 1, ...fields }),
});
const teachable = (name = 'manifest.json', type = 'image') => ({ name, content: JSON.stringify({ type }) });

/** Each sample's target, in order, and all that was said about the data. */
function byCommand(data: string) {
  const { stderr } = here.ok(`midfea extract shapes.midfea ${data} -o rows.npy`);
  const rows = here.text('rows.csv').trim().split('\n').slice(1);
  return { targets: rows.map((row) => row.split(',')[1]), said: stderr };
}

async function byPackage(input: Parameters<typeof readProject>[0], encoding?: string) {
  const { samples, skipped, warnings } = await readProject(input, { name: 'data.zip', encoding });
  const said = [...warnings, ...skipped.map(({ path }) => `"${path}"`)].join('\n');
  return { targets: samples.map(({ target }) => String(target)), said };
}

async function byBoth(archive: Uint8Array, encoding?: string) {
  here.write({ 'data.zip': archive });
  return [byCommand(encoding ? `data.zip --encoding ${encoding}` : 'data.zip'), await byPackage(archive, encoding)];
}

async function expectRefusal(archive: Uint8Array, message: RegExp, encoding?: string) {
  here.write({ 'data.zip': archive });
  expect(here.refusal(`midfea train data.zip -o m ${encoding ? `--encoding ${encoding}` : ''}`)).toMatch(message);
  const refusal = readProject(archive, { encoding });
  await expect(refusal).rejects.toThrow(message);
  await expect(refusal).rejects.toMatchObject({ code: 'BAD_PROJECT' });
}

test.each<[string, Files, string[], string?]>([
  ['natural order', ['b/1.png', '10/1.PNG', 'Z/1.png', '9/1.JPEG'], ['9', '10', 'Z', 'b']],
  [
    'a wrapper',
    ['all/pets/cat/1.png', 'all/pets/dog/1.png', 'all/pets/cover.png'],
    ['cat', 'dog'],
    'all/pets/cover.png',
  ],
  ['a wrapper beside notes', ['pets/cat/1.png', 'pets/dog/1.png', 'docs/a.txt'], ['cat', 'dog'], 'docs/a.txt'],
  ['a folder of other files', ['cat/1.png', 'dog/1.png', 'owl/1.raw'], ['cat', 'dog'], 'owl/'],
  ['nested folders', ['cat/monday/1.png', 'cat/1.png', 'dog/1.png'], ['cat', 'cat', 'dog']],
  ['litter', ['cat/1.png', 'cat/._1.png', '__MACOSX/cat/1.png', 'cat/.ipynb_checkpoints/1.png'], ['cat']],
  ['a decimal point', ['.5mm/1.png', '1mm/1.png'], ['.5mm', '1mm']],
  ['a hidden folder', ['.NET/1.png', 'Go/1.png', 'Java/1.png'], ['Go', 'Java'], '.NET/'],
  ['a split', ['x/Train/cat/1.png', 'x/Train/dog/1.png', 'x/val/cat/1.png', 'x/test/1.png'], ['cat', 'dog']],
  ['only val and test', ['val/cat/1.png', 'val/dog/1.png', 'test/owl/1.png'], ['cat', 'dog']],
  [
    'a split in each class',
    ['a/train/1.png', 'a/test/2.png', 'b/train/3.png', 'b/test/4.png', 'c/5.png'],
    ['a', 'b', 'c'],
  ],
  ['trains and buses', ['train/1.png', 'bus/1.png'], ['bus', 'train']],
  ['accents composed either way', ['caf\u00e9/1.png', 'cafe\u0301/1.png'], ['café', 'café']],
  ['a project that lacks a picture', ['a/1.png', manifest({ samples: [{ path: 'a/gone.png' }] })], ['a'], 'a/gone.png'],
  [
    'a wrapped project',
    [
      'p/a/1.png',
      'p/b/1.png',
      manifest({ classes: [{ name: 'x/y', folder: 'b' }], samples: [{ path: 'b/1.png' }] }, 'p/midfea.json'),
    ],
    ['x/y', 'a'],
  ],
  [
    'numbers',
    ['s/1.png', 's/2.png', manifest({ samples: [{ path: 's/1.png', value: 0.1 + 0.2 }] })],
    ['0.30000000000000004'],
    's/2.png',
  ],
  [
    'Teachable Machine with a PNG',
    ['p/a-!-0.jpg', 'p/b\\c-!-0.png', 'p/stray.png', teachable('p/manifest.json')],
    ['a', 'b\\c'],
    'p/stray.png',
  ],
  [
    'samples downloads',
    ['cat-samples (1).zip', 'cat-samples.zip', 'dog-samples.zip'].map((name) => ({
      name: `pets/${name}`,
      content: zip(['0.jpg']),
    })),
    ['cat', 'cat', 'dog'],
  ],
])('%s, as a zip and as a folder', async (name, files, targets, skipped) => {
  here.write(Object.fromEntries(entries(files).map((file) => [String(file.name), file.content])), name);
  const dropped = entries(files).map((file) => ({
    path: String(file.name),
    file: new Blob([file.content as BlobPart]),
  }));
  for (const reading of [...(await byBoth(zip(files))), byCommand(`'${name}'`), await byPackage(dropped)]) {
    expect(reading.targets).toEqual(targets);
    if (skipped) expect(reading.said).toContain(`"${skipped}"`);
  }
});

test('classes have one order, and a project its recipe', async () => {
  const archive = zip([
    ...['b', 'a b', 'B2', 'a', 'B10'].map((name) => `${name}/1.png`),
    manifest({ recipe: 'compact' }),
  ]);
  here.write({ 'order.zip': archive });
  here.ok('midfea train order.zip -o order.midfea --set dictionary=shared');
  const order = ['B2', 'B10', 'a', 'a b', 'b'];
  expect(here.scores('midfea eval order.midfea order.zip').labels).toEqual(order);
  expect((await readProject(archive)).classes).toEqual(order);
  expect(here.read('order.midfea').includes('compact')).toBe(true);
});

test('eval scores only the test pictures of classes that are split inside', () => {
  here.write({ 'split.zip': zip(['disc/train/1.png', 'disc/train/2.png', 'disc/test/3.png', 'cross/4.png']) });
  expect(here.scores('midfea eval shapes.midfea split.zip').samples).toBe(1);
});

test.each<[Files, RegExp]>([
  [['train/1.png', 'test/1.png'], /train has no class folders/],
  [['a.txt'], /holds no pictures/],
  [['.all/cat/1.png'], /outside hidden folders/],
  [['a-!-0.jpg', teachable('manifest.json', 'pose')], /pose project. Use an image project/],
  [['a/1.png', manifest({ format: 0 })], /midfea.json is damaged/],
  [['model.json', 'metadata.json', 'weights.bin'], /model export.*Download project as file/],
  [['keras_model.h5', 'labels.txt'], /model export/],
  [['model.savedmodel/saved_model.pb', 'labels.txt'], /model export/],
  [['converted/model_unquant.tflite', 'converted/labels.txt'], /model export/],
  [['tm_template_script/tm_template_script.ino'], /model export/],
])('both refuse %j', (files, message) => expectRefusal(zip(files), message));

test('a file of an exported model gets the same advice', async () => {
  here.write({ 'keras_model.h5': 'weights' });
  expect(here.refusal('midfea train keras_model.h5 -o m')).toContain('Download project as file');
  await expect(readProject(here.path('keras_model.h5'))).rejects.toThrow('Download project as file');
});

describe('names', () => {
  const hex = (digits: string) => Buffer.from(digits, 'hex');
  const unmarked = (folders: Buffer[]) =>
    zip(folders.map((folder) => ({ name: Buffer.concat([folder, Buffer.from('/1.png')]), content: picture })));

  test.each([
    ['cp437', ['8e7066656c', '4b847365'], ['Käse', 'Äpfel']],
    ['cp850', ['9d6c', 'b572'], ['Ár', 'Øl']],
    // The first two begin with a character that ends in the byte of a backslash.
    ['shift_jis', ['835c83748340', '835c815b8358', '955c', '8740'], ['①', 'ソファ', 'ソース', '表']],
    // The first is also UTF-8, for "è", with which the third begins in code page 437.
    ['gbk', ['c3a8', 'b9b7', '8a40'], ['夽', '狗', '猫']],
    ['utf-8', ['e78cab', '4bc3a47365'], ['Käse', '猫']],
  ])('in unmarked %s are distinct, with a warning, and right once it is named', async (encoding, folders, names) => {
    const archive = unmarked(folders.map(hex));
    const [command, inPackage] = await byBoth(archive);
    expect(inPackage!.targets).toEqual(command!.targets);
    expect(new Set(command!.targets).size).toBe(names.length);
    if (['cp437', 'utf-8'].includes(encoding)) expect(command!.targets).toEqual(names);
    for (const reading of [command!, inPackage!]) expect(reading.said).toMatch(/encoding.*is a guess/);
    for (const reading of await byBoth(archive, encoding)) expect(reading).toEqual({ targets: names, said: '' });
  });

  test.each(['cp437', 'cp850'])('have the same letters in all of %s', async (encoding) => {
    const [command, inPackage] = await byBoth(
      unmarked([Buffer.from([...Array(128).keys()].map((i) => 255 - i))]),
      encoding,
    );
    expect(inPackage).toEqual(command);
  });

  test('that are marked, by the flag or the Unicode Path field, need no guess', async () => {
    const archive = zip(['猫/1.png', { name: hex('955c2f312e706e67'), unicodeName: '表/1.png', content: picture }]);
    for (const encoding of [undefined, 'gbk']) {
      for (const reading of await byBoth(archive, encoding))
        expect(reading).toEqual({ targets: ['猫', '表'], said: '' });
    }
  });

  test('may be separated by backslashes, or all start from the root', async () => {
    for (const files of [
      ['é\\1.png', 'x\\1.png'],
      ['/é/1.png', '/x/1.png'],
      ['./é/1.png', './x/1.png'],
    ]) {
      for (const { targets } of await byBoth(zip(files))) expect(targets).toEqual(['x', 'é']);
    }
  });

  test('are refused in a wrong or unknown encoding', async () => {
    await expectRefusal(unmarked([hex('ff')]), /not in the encoding/, 'shift_jis');
    await expectRefusal(zip([{ name: hex('ff2f312e706e67'), flags: 0x800, content: picture }]), /damaged/);
    expect(here.refusal('midfea train train -o m --encoding runes')).toContain('no encoding "runes"');
    await expect(readProject(zip(['a/1.png']), { encoding: 'runes' })).rejects.toMatchObject({ code: 'BAD_SETTING' });
  });

  test('reach a trainer', async () => {
    const project = unmarked([hex('955c')]);
    expect((await testTrainer({ project })).warnings).toEqual([expect.stringContaining('is a guess')]);
    expect(await testTrainer({ project, encoding: 'shift_jis' })).toMatchObject({ classes: ['表'], warnings: [] });
  });
});

describe('one flipped bit', () => {
  const samples = [100, 200].map((value) => ({ path: `s/${value}.png`, value }));
  const project = zip([...samples.map(({ path }) => path), manifest({ samples })]);
  const flipped = (at: number) => project.map((byte, i) => (i === at ? byte ^ 1 : byte));

  test.each([
    ['a value', project.indexOf(':100') + 2],
    ["the manifest's name", project.lastIndexOf('midfea.json') + 10],
    ["a picture's folder", project.lastIndexOf('s/100.png')],
  ])('in %s is refused', (_, at) => expectRefusal(flipped(at), /damaged/));

  test('in a picture loses that picture, which is named', async () => {
    // In its last chunk's checksum, which no decoder minds.
    const archive = flipped(project.indexOf('IEND') + 5);
    for (const { targets, said } of await byBoth(archive)) {
      expect([targets, said]).toEqual([['200'], expect.stringContaining('s/100.png')]);
    }
    expect(await testTrainer({ project: archive })).toMatchObject({
      samples: [{ target: 200 }],
      skipped: [{ path: 's/100.png' }],
    });
  });

  test('anywhere never changes what the package reads, unless it says so', async () => {
    const read = async (archive: Uint8Array) => {
      const { samples, skipped } = await readProject(archive);
      const contents = samples.map(async (each) => [
        each.target,
        Buffer.from(await each.picture.arrayBuffer()).equals(picture),
      ]);
      return skipped.length > 0 ? 'said' : String(await Promise.all(contents));
    };
    for (let at = project.indexOf('midfea.json') - 30; at < project.length; at += 3) {
      const outcome = await read(flipped(at)).catch((error: { code: string }) => error.code);
      expect(['100,true,200,true', 'said', 'BAD_PROJECT', 'TOO_LARGE'], `at ${at}`).toContain(outcome);
    }
  });
});

test('a password is named as the cause', () =>
  expectRefusal(zip([{ name: 'a/1.png', content: picture, flags: 1 }]), /needs a password/));

test('the package stops unpacking an entry that is larger than it claims', async () => {
  const archive = Buffer.from(zipSync({ 'a/1.png': new Uint8Array(2 ** 24), 'a/2.png': picture }));
  archive.writeUInt32LE(100, 22);
  archive.writeUInt32LE(100, archive.indexOf('PK\x01\x02') + 24);
  expect(await byPackage(archive)).toEqual({ targets: ['a'], said: '"a/1.png"' });
});
