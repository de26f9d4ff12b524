import { existsSync, readdirSync, statSync, truncateSync } from 'node:fs';
import { crc32 } from 'node:zlib';
import { zipSync } from 'fflate';
import { beforeAll, describe, expect, test } from 'vitest';
import { png, Workspace } from './workspace.js';

const here = new Workspace();
beforeAll(() => void here.trainShapes());
const litter = () => readdirSync(here.folder).filter((name) => name.startsWith('.'));

describe('an existing file', () => {
  test('survives a disk that fills up', () => {
    here.write({ 'kept.midfea': 'precious' });
    expect(here.refusal('ulimit -f 4; midfea train train -o kept.midfea')).toContain('Cannot write kept.midfea');
    expect(here.text('kept.midfea')).toBe('precious');
    expect(litter()).toEqual([]);
  });

  test.each(['TERM', 'INT', 'KILL'])('survives SIG%s in the middle of writing', (signal) => {
    here.write({ 'X.npy': 'precious', 'X.csv': 'precious' }, signal);
    const { status } = here.shell(`
      set -m
      midfea extract shapes.midfea $(yes train | head -n 500) -o ${signal}/X.npy --threads 1 &
      until [ -n "$(find ${signal} -name '.*' -size +1)" ]; do kill -0 $!; done
      kill -${signal} $!
      wait $!`);
    expect(status).toBeGreaterThan(128);
    expect([here.text(`${signal}/X.npy`), here.text(`${signal}/X.csv`)]).toEqual(['precious', 'precious']);
    if (signal !== 'KILL') expect(readdirSync(here.path(signal)).sort()).toEqual(['X.csv', 'X.npy']);
  });

  test('is replaced through its link, keeping its permissions', () => {
    here.write({ 'real.midfea': 'old' });
    here.ok('chmod 600 real.midfea; ln -s real.midfea link.midfea; midfea train train -o link.midfea');
    expect(here.read('real.midfea').equals(here.read('shapes.midfea'))).toBe(true);
    expect(statSync(here.path('real.midfea')).mode & 0o777).toBe(0o600);
  });

  test('is not replaced if it is an input, or a table of labels', () => {
    here.write({ 'labels.csv': 'path,label\n' });
    expect(here.refusal('midfea train labels.csv -o ./labels.csv')).toContain('is an input');
    expect(here.refusal('midfea eval shapes.midfea test --report shapes.midfea')).toContain('is an input');
    expect(here.refusal('midfea extract shapes.midfea test -o labels.npy')).toContain('labels.csv, which exists');
  });
});

test('the output is checked before the data is read, and results that cannot be written are a failure', () => {
  expect(here.refusal('midfea train nowhere -o missing/m.midfea')).toContain('Cannot write missing/m.midfea');
  expect(here.refusal('midfea train nowhere -o train')).toContain('Is a directory');
  expect(here.refusal('ulimit -f 0; midfea predict shapes.midfea test > answers.txt')).toContain(
    'Cannot write the results',
  );
});

test('a cut, altered or foreign model is an error that names the file', () => {
  const model = here.read('shapes.midfea');
  const altered = Uint8Array.from(model, (byte, index) => (index === 5000 ? byte ^ 1 : byte));
  for (const file of [model.subarray(0, -1), altered, '', '<!doctype html>', png('disc', 1)]) {
    here.write({ 'bad.midfea': file });
    expect(here.refusal('midfea predict bad.midfea test/disc/0.png')).toMatch(/^error: bad.midfea: .*model/);
  }
});

test('entries that point outside their archive are ignored', () => {
  const disc = png('disc', 1);
  const entries = { 'disc/1.png': disc, '../out.png': disc, 'disc/../../out.png': disc, [here.path('out.png')]: disc };
  here.write({ 'inner/escape.zip': zipSync(entries) });
  expect(here.scores('midfea eval shapes.midfea inner/escape.zip')).toMatchObject({ samples: 1, newClasses: [] });
  expect(existsSync(here.path('out.png'))).toBe(false);
});

describe('under a cap of 256 MB and 5 seconds', () => {
  const capped = (line: string) => `ulimit -d 262144 -t 5; ${line} --threads 1`;

  test('ordinary work succeeds', () => void here.ok(capped('midfea eval shapes.midfea test')));

  test('a picture of 60,000 × 60,000 pixels is refused', () => {
    const file = Buffer.from(png('disc', 1));
    file.writeUInt32BE(60_000, 16);
    file.writeUInt32BE(60_000, 20);
    file.writeUInt32BE(crc32(file.subarray(12, 29)), 29);
    here.write({ 'huge.png': file });
    expect(here.refusal(capped('midfea predict shapes.midfea huge.png'))).toMatch(/huge.png: .*(limit|too large)/);
  });

  test.each([
    ['vast.midfea', 'predict vast.midfea test'],
    ['vast.jpg', 'predict shapes.midfea vast.jpg'],
    ['vast.csv', 'train vast.csv -o m'],
  ])('a file of 4 GB is refused: %s', (name, line) => {
    here.write({ [name]: '' });
    truncateSync(here.path(name), 2 ** 32);
    expect(here.refusal(capped(`midfea ${line}`))).toContain(`${name} is too large`);
  });

  test.each([
    [2 ** 31, 'unpacks to more than'],
    [100, 'cannot be unpacked'],
  ])('an archive whose entry claims %i bytes is refused', (size, message) => {
    const archive = Buffer.from(zipSync({ 'disc/1.png': new Uint8Array(2 ** 20) }));
    archive.writeUInt32LE(size, archive.lastIndexOf('PK\x01\x02') + 24);
    here.write({ 'bomb.zip': archive });
    expect(here.refusal(capped('midfea eval shapes.midfea bomb.zip'))).toContain(message);
  });

  test('a header of 8 million cells, and too many folds, are refused', () => {
    here.write({ 'wide.csv': `path,label${',é'.repeat(8_000_000)}\n` });
    expect(here.refusal(capped('midfea train wide.csv -o m'))).toContain('more than 65536 columns');
    expect(here.refusal(capped('midfea crossval nowhere --folds 1001'))).toContain('the limit is 1000');
  });

  test('too many classes or samples are refused', () => {
    const classes = Array.from({ length: 1001 }, (_, index) => [`${index}/1.png`, new Uint8Array()] as const);
    here.write({ 'many.zip': zipSync(Object.fromEntries(classes)) });
    expect(here.refusal(capped('midfea train many.zip -o m'))).toContain('1001 classes, and the limit is 1000');
    here.write({ 'many.csv': `path,label\n${'a.png,a\n'.repeat(200_001)}` });
    expect(here.refusal(capped('midfea train many.csv -o m'))).toContain('200001 samples, and the limit is 200000');
  });
});
