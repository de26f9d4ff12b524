import { symlinkSync } from 'node:fs';
import { strToU8, zipSync } from 'fflate';
import { beforeAll, describe, expect, test } from 'vitest';
import { png, Workspace, type Files } from './workspace.js';

const here = new Workspace();
beforeAll(() => void here.trainShapes());

const [disc, cross] = [png('disc', 1), png('cross', 1)];
const zip = (files: Files) =>
  zipSync(
    Object.fromEntries(
      Object.entries(files).map(([name, file]) => [name, typeof file === 'string' ? strToU8(file) : file]),
    ),
    { level: 0 },
  );
const under = (folder: string, files: Files) =>
  Object.fromEntries(Object.entries(files).map(([name, file]) => [`${folder}/${name}`, file]));

/** What the command takes DATA to be: each picture's file name, with the rest of its row. */
function rowsOf(data: string): string[] {
  here.ok(`midfea extract shapes.midfea ${data} -o rows.npy`);
  const lines = here.text('rows.csv').trim().split('\n').slice(1);
  return lines.map((line) => line.replace(/^[^,]*\//, ''));
}

describe('class folders', () => {
  const clean = { 'cross/1.png': cross, 'disc/2.PNG': disc, 'disc/day 2/10.png': disc };
  const rows = ['1.png,cross', '2.PNG,disc', '10.png,disc'];
  const litter = {
    '.DS_Store': 'x',
    'README.txt': 'x',
    'disc/Thumbs.db': 'x',
    'disc/notes.txt': 'x',
    'disc/._2.PNG': 'x',
    '__MACOSX/disc/2.PNG': disc,
    '.ipynb_checkpoints/1.png': cross,
    'cross/.ipynb_checkpoints/1.png': cross,
  };
  const other = { 'cross/held.png': cross };

  test.each<[string, Files]>([
    ['littered', { ...clean, ...litter }],
    ['wrapped', { ...under('download/shapes', clean), 'download/cover.png': disc }],
    ['split', { ...under('train', clean), ...under('val', other), ...under('test', other) }],
    ['renamed', { ...under('Seg_Train/seg_train', clean), ...under('seg_test/seg_test', other), 'pred/1.png': disc }],
  ])('are read alike when %s, zipped or not', (name, files) => {
    here.write({ ...under(name, files), [`${name}.ZIP`]: zip(files) });
    expect(rowsOf(name)).toEqual(rows);
    expect(rowsOf(`${name}.ZIP`)).toEqual(rows);
  });

  test('give eval the test part of a split, and are never classes named train and test', () => {
    here.write({ ...under('parts/train', clean), ...under('parts/test', other) });
    expect(here.scores('midfea eval shapes.midfea parts').samples).toBe(1);
    here.write({ 'train/1.png': disc, 'val/1.png': disc, 'test/1.png': disc }, 'flat');
    expect(here.refusal('midfea train flat -o m')).toContain('flat/train has no class folders');
    here.write({ 'train/1.png': disc, 'car/2.png': disc }, 'vehicles');
    expect(rowsOf('vehicles')).toEqual(['2.png,car', '1.png,train']);
  });

  test('follow links, but not in circles or up to their neighbours', () => {
    here.write({ 'linked/cross/1.png': cross, 'elsewhere/2.png': disc });
    const links = {
      'cross/loop': '..',
      'cross/self': '.',
      'cross/up': '../..',
      'cross/knot': 'knot',
      disc: '../elsewhere',
    };
    for (const [name, target] of Object.entries(links)) symlinkSync(target, here.path(`linked/${name}`));
    expect(rowsOf('linked')).toEqual(['1.png,cross', '2.png,disc']);
  });

  test('are one class whichever way an accent is composed', () => {
    here.write({ 'cafe\u0301/1.png': disc, 'caf\u00e9/2.png': disc, 'tea/3.png': cross }, 'accents');
    expect(rowsOf('accents')).toEqual(['1.png,caf\u00e9', '2.png,caf\u00e9', '3.png,tea']);
  });

  test('must be two or more, and none empty', () => {
    expect(here.refusal('midfea train train/disc -o m')).toContain('only one class, "disc"');
    here.write({ ...clean, 'stripes/': '' }, 'hollow');
    expect(here.refusal('midfea train hollow -o m')).toContain('"stripes" is empty');
    expect(here.refusal('midfea train nowhere -o m')).toContain('nowhere: No such file');
  });

  test('may be very unequal', () => {
    for (let seed = 0; seed < 63; seed++) {
      const shape = seed < 3 ? 'cross' : 'disc';
      here.write({ [`unequal/${shape}/${seed}.png`]: png(shape, seed) });
    }
    here.ok('midfea train unequal -o unequal.midfea');
    expect(here.scores('midfea eval unequal.midfea test/cross test/disc').meanClassAccuracy).toBeGreaterThan(0.8);
  });

  test('lose only their damaged picture, which is named once', () => {
    here.ok('cp -r train hurt');
    here.write({ 'hurt/disc/cut.png': disc.subarray(0, disc.length >> 1) });
    const { stdout, stderr } = here.ok('midfea train hurt -o hurt.midfea');
    expect(stderr.match(/hurt\/disc\/cut.png is damaged/g)).toHaveLength(1);
    expect(stdout).toContain('24 samples of 3 classes; 1 skipped');
    expect(here.scores('midfea eval hurt.midfea hurt')).toMatchObject({ samples: 24, skipped: 1 });
  });
});

describe('projects', () => {
  test('keep the names and the order of their classes, as text', () => {
    const names = ['猫', '3', '<b>a</b>', 'a/b', '__proto__', '=1+1'];
    const files: Files = {};
    for (let i = 0; i < 12; i++) files[`f${i % 6}/${i}.png`] = png(i % 2 ? 'disc' : 'cross', i);
    const classes = names.map((name, index) => ({ name, folder: `f${index}` }));
    files['midfea.json'] = JSON.stringify({ format: 1, classes, samples: [{ path: 'f5/5.png', burst: 7 }] });
    here.write({ 'names.zip': zip(files) });
    here.ok('midfea train names.zip -o names.midfea');
    expect(here.scores('midfea eval names.midfea names.zip').labels).toEqual(names);
    expect(rowsOf('names.zip').slice(0, 2)).toEqual(["5.png,'=1+1,7", '0.png,猫,']);
    here.ok('midfea train rows.npy -o rows.midfea');
    expect(here.scores('midfea eval rows.midfea rows.npy').labels.sort()).toEqual(names.toSorted());
  });

  test('may hold numbers', () => {
    const manifest = { format: 1, samples: [{ path: 'samples/1.png', value: -1.5 }] };
    here.write({ 'values.zip': zip({ 'midfea.json': JSON.stringify(manifest), 'samples/1.png': disc }) });
    expect(rowsOf('values.zip')).toEqual(['1.png,-1.5']);
  });

  test.each([
    ['{"format":2}', 'Upgrade'],
    ['{"format":1,"classes":[{"name":3}]}', 'midfea.json is damaged'],
    ['['.repeat(100_000), 'midfea.json is damaged'],
  ])('are refused with a manifest that cannot be used (%#)', (manifest, message) => {
    here.write({ 'bad.zip': zip({ 'midfea.json': manifest, 'a/1.png': disc }) });
    expect(here.refusal('midfea train bad.zip -o m')).toContain(message);
  });
});

describe("Teachable Machine's files", () => {
  const pictures = { 'up/down-!-0.jpg': disc, '猫-!-0.jpg': cross, 'up/down-!-1.jpg': disc };

  test('a project keeps its classes', () => {
    here.write({ 'project.tm': zip({ ...pictures, 'manifest.json': '{"type":"image"}' }) });
    expect(rowsOf('project.tm').map((row) => row.split(',')[1])).toEqual(['up/down', '猫', 'up/down']);
  });

  test('sample archives are classes, named one by one or in a folder', () => {
    here.write(
      { 'Class 1-samples.zip': zip({ '0.jpg': disc }), 'b-samples (1).zip': zip({ '1.jpg': cross }) },
      'saved',
    );
    expect(rowsOf('saved')).toEqual(['0.jpg,Class 1', '1.jpg,b']);
    expect(rowsOf('saved/*.zip').sort()).toEqual(['0.jpg,Class 1', '1.jpg,b']);
    expect(here.refusal('midfea train saved/C* -o m')).toContain('only one class, "Class 1"');
  });

  test('an exported model and a sound project get advice, and the token stays secret', () => {
    here.write({
      'export.zip': zip({ 'model.json': '{}', 'weights.bin': 'x', 'metadata.json': '{}' }),
      'sound.tm': zip({ ...pictures, 'manifest.json': '{"type":"audio","token":"hush"}' }),
    });
    expect(here.refusal('midfea train export.zip -o m')).toContain('Download project as file');
    expect(here.refusal('midfea train sound.tm -o m')).toMatch(/^(?!.*hush).*audio project/);
  });
});

describe('a CSV', () => {
  const clean = 'path,label\ntest/cross/0.png,cross\ntest/cross/1.png,cross\ntest/disc/0.png,disc\n';

  test.each<[string, string | Uint8Array]>([
    ['semicolons and CRLF', clean.replaceAll(',', ';').replaceAll('\n', '\r\n')],
    ['tabs in UTF-16', Buffer.from(`\ufeff${clean.replaceAll(',', '\t')}`, 'utf16le')],
    ['a byte-order mark and quotes', `\ufeff${clean.replace(/[^,\n]+/g, '"$&"')}`],
    ['backslashes', clean.replaceAll('/', '\\')],
    [
      'other letter case',
      clean.replace('path,label', 'Path,LABEL').replace('test/cross/1.png,cross', 'Test/Cross/1.PNG,Cross'),
    ],
    ['empty rows and stray spaces', clean.replaceAll('\n', ' ,\n\n,,\n').replaceAll(',', ' , ')],
    ['a title', `sep=,\nShapes; first try, May\n\n${clean}`],
    ['a repeated row', `${clean}./test/disc/0.png,disc`],
  ])('reads the same with %s', (_, text) => {
    here.write({ 'labels.csv': text });
    const { samples, skipped, accuracy, newClasses } = here.scores('midfea eval shapes.midfea labels.csv');
    expect({ samples, skipped, accuracy, newClasses }).toEqual({ samples: 3, skipped: 0, accuracy: 1, newClasses: [] });
  });

  test.each<[string, string | Uint8Array]>([
    ['no column named "label"', clean.replace('label', 'kind')],
    ['line 4: the column "label" is empty', clean.replace(',disc', ',')],
    ['line 4: there are more cells', clean.replace(',disc', ',disc,round')],
    ['line 3: a quotation mark is never closed', clean.replace('test/cross/1', '"test/cross/1')],
    ['line 5: "test/disc/0.png" is also on line 4', `${clean}test/disc/0.png,cross`],
    ['line 2: there is no file "gone/cross/0.png"', clean.replaceAll('test', 'gone')],
    ['CSV UTF-8', Buffer.from(clean.replace(',disc', ',caf\u00e9'), 'latin1')],
  ])('is refused with: %s', (message, text) => {
    here.write({ 'labels.csv': text });
    expect(here.refusal('midfea eval shapes.midfea labels.csv')).toContain(message);
  });

  describe('of numbers', () => {
    const sizes = (separator: string, ...cells: string[]) => {
      here.write({
        'sizes.csv': [`path${separator}size`, ...cells.map((cell, i) => `train/disc/${i}.png${separator}${cell}`)].join(
          '\n',
        ),
      });
      return 'sizes.csv --regress size';
    };
    const error = (data: string) => here.scores(`midfea eval size.midfea ${data}`).meanAbsoluteError;
    beforeAll(() => void here.ok(`midfea train ${sizes(',', '1', '2', '3', '4')} -o size.midfea`));

    test('reads decimal commas and thousands marks', () => {
      const expected = error(sizes(',', '1234.5', '-0.25', '1.125'));
      expect(expected).toBeGreaterThan(400);
      expect(error(sizes(';', '1.234,5', '-0,25', '1,125'))).toBe(expected);
      expect(error(sizes(',', '"1 234,5"', '"\u22120,25"', '"1,125"'))).toBe(expected);
      expect(error(sizes(',', '"1,234.5"', '-2.5E-1', '+1.125'))).toBe(expected);
    });

    test.each([
      [',', '"1,234"', '7', 'line 2: "1,234" in the column "size" may hold a decimal mark or a thousands mark'],
      [';', '1,5', '2.5', 'line 3: "2.5" in the column "size" has another decimal mark'],
      [',', '1', '12 kg', 'line 3: "12 kg" in the column "size" is not a number'],
      [',', 'nan', '1', 'is not a number'],
    ])('does not guess between %s %s and %s', (separator, first, second, message) => {
      expect(here.refusal(`midfea eval size.midfea ${sizes(separator, first, second)}`)).toContain(message);
    });
  });
});
