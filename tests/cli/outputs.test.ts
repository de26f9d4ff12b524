import { existsSync, readdirSync } from 'node:fs';
import { beforeAll, describe, expect, test } from 'vitest';
import { decodeNpy } from './npy.js';
import { Workspace } from './workspace.js';

const here = new Workspace();
beforeAll(() => {
  here.trainShapes();
  here.write({ 'site/index.html': '<!doctype html><h1>Mine</h1>', 'notes.txt': 'mine' });
  here.ok('ln -s notes.txt link.midfea');
});

test.each([
  ['inspect shapes.midfea -o site', 'site/index.html'],
  ['eval shapes.midfea test --report site/index.html', 'site/index.html'],
  ['eval shapes.midfea test --report test/disc/0.png', 'test/disc/0.png'],
  ['train train -o train/disc/0.png', 'train/disc/0.png'],
  ['train train -o notes.txt', 'notes.txt'],
  ['train train -o link.midfea', 'notes.txt'],
])('`midfea %s` leaves %s as it was', (line, path) => {
  const before = here.read(path);
  expect(here.refusal(`midfea ${line}`)).toContain('exists, and is not a');
  expect(here.read(path).equals(before)).toBe(true);
});

test('an earlier output, or an empty file, is replaced whatever its name', () => {
  here.ok('cp shapes.midfea model.bin; touch page');
  const lines = 'midfea eval shapes.midfea test --report page; midfea inspect shapes.midfea -o inside';
  here.ok(`${lines}; ${lines}; midfea train test -o model.bin`);
  expect(here.read('model.bin').equals(here.read('shapes.midfea'))).toBe(false);
});

test('inspect does not draw over the picture that it is given', () => {
  here.ok('midfea inspect shapes.midfea -o again');
  const drawing = `again/${readdirSync(here.path('again')).sort()[0]}`;
  here.ok(`cp test/disc/0.png ${drawing}`);
  expect(here.refusal(`midfea inspect shapes.midfea ${drawing} -o again`)).toContain('is an input');
  expect(here.read(drawing).equals(here.read('test/disc/0.png'))).toBe(true);
});

describe('standard streams', () => {
  test('that are closed put no text into a file', () => {
    here.ok('cp -r test hurt; echo no > hurt/disc/bad.png; midfea extract shapes.midfea hurt -o open.npy');
    here.ok('midfea extract shapes.midfea hurt -o closed.npy 2>&-');
    expect(decodeNpy(here.read('closed.npy'))).toHaveLength(12);
    expect(here.read('closed.npy').equals(here.read('open.npy'))).toBe(true);
    expect(here.refusal('midfea predict shapes.midfea test >&-')).toContain('Cannot write the results');
  });

  test.each(['| cat > piped', '> piped'])('carry a whole model and nothing else, with %s', (redirection) => {
    expect(here.ok(`midfea train train -o /dev/stdout ${redirection}`).stderr).toContain('Saved');
    expect(here.read('piped').equals(here.read('shapes.midfea'))).toBe(true);
  });

  test('that are joined take no model', () => {
    expect(here.shell('midfea train train -o /dev/stdout 2>&1 | cat').stdout).toMatch(/^error: .*messages/);
  });
});

describe('a checkpoint', () => {
  const convnet =
    'midfea train test/disc test/cross --recipe convnet --set convnet=U --set stage1.maps=8 --set stage1.sparsity=1 --set stage1.samples=100';

  test('outlives a run that did not write it', () => {
    here.write({ 'plain.midfea.checkpoint': 'midfea checkpoint\nhours of work' });
    here.ok('midfea train test -o plain.midfea');
    expect(here.text('plain.midfea.checkpoint')).toContain('hours of work');
  });

  test("goes when its run ends, and never replaces another program's", () => {
    here.write({ 'theirs.checkpoint': 'weights' });
    expect(here.ok(`${convnet} -o ours; ${convnet} -o theirs`).stderr).toContain('theirs.checkpoint exists');
    expect([existsSync(here.path('ours.checkpoint')), here.text('theirs.checkpoint')]).toEqual([false, 'weights']);
  });
});

test('a large number is printed with the digits that vary', () => {
  const rows = [0, 1, 2, 3, 4, 5].map((i) => `train/disc/${i}.png,${1_700_000_000.4 + i}`);
  here.write({ 'times.csv': ['path,time', ...rows].join('\n') });
  here.ok('midfea train times.csv --regress time -o time.midfea; midfea eval time.midfea times.csv --report time.html');
  const line = 'midfea predict time.midfea train/disc/2.png';
  expect(Number(here.ok(line).stdout.split('\t')[1])).toBeCloseTo(here.predictions(line)[0]!.value!, 3);
  expect(here.text('time.html')).toMatch(/2\.png: 1700000002\.4, taken for 17\d{8}/);
});
