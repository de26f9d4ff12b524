import { execFileSync } from 'node:child_process';
import { setImmediate } from 'node:timers/promises';
import { loadModel, type Embedding, type Pixels } from 'midfea';
import { expect, test, vi } from 'vitest';
import { encodePng } from '../support/files.js';
import { root } from '../support/paths.js';
import { drawShape } from '../support/pictures.js';
import { testTrainer } from '../support/teaching.js';

// The classes differ only in the picture's width, which framing removes and only the embedding can see.
const picture = (name: string, seed: number) => drawShape('disc', seed, name === 'odd' ? 161 : 160, 120);

function parity(): Embedding {
  let running = false;
  const embed = async ({ data, width, height }: Pixels) => {
    expect([running, data.length]).toEqual([false, width * height * 4]);
    running = true;
    await setImmediate();
    running = false;
    return [width % 2, 1 - (width % 2)];
  };
  return { id: 'parity', size: 2, embed };
}

async function taught(embedding: Embedding) {
  const trainer = await testTrainer({ embedding });
  const samples = Array.from({ length: 20 }, (_, seed) => {
    const name = seed % 2 ? 'odd' : 'even';
    return trainer.add(seed < 4 ? new Blob([encodePng(picture(name, seed)) as BlobPart]) : picture(name, seed), name);
  });
  await Promise.all(samples);
  return trainer;
}

test('an embedding decides what the picture cannot, and the model then insists on it', async () => {
  const embedding = parity();
  const file = (await (await taught(embedding)).train()).save();
  const model = await loadModel(file, { embedding });
  const names = ['odd', 'even', 'even', 'odd'];
  const withoutAlpha = ({ data, ...size }: Pixels) => ({ data: data.filter((_, i) => i % 4 < 3), ...size });
  const answers = await Promise.all(names.map((name, i) => model.predict(withoutAlpha(picture(name, 100 + i)))));
  expect(answers.map(({ label }) => label)).toEqual(names);

  for (const wrong of [undefined, { ...embedding, id: 'other' }, { ...embedding, size: 3 }]) {
    await expect(loadModel(file, { embedding: wrong })).rejects.toMatchObject({ code: 'BAD_EMBEDDING' });
  }
});

test("a project keeps the embedding's values", async () => {
  const trainer = await taught(parity());
  const [embed, project] = [vi.fn(() => [1, 2]), await trainer.saveProject()];
  const reopened = await testTrainer({ project, embedding: { id: 'parity', size: 2, embed } });
  expect(Buffer.compare((await reopened.train()).save(), (await trainer.train()).save())).toBe(0);
  expect(embed).not.toHaveBeenCalled();

  await testTrainer({ project, embedding: { id: 'another', size: 2, embed } });
  expect(embed).toHaveBeenCalledTimes(20);
});

test.each([[[1]], [[1, NaN]]])('the values %j are refused', async (values) => {
  const trainer = await testTrainer({ embedding: { id: 'bad', size: 2, embed: () => values } });
  await expect(trainer.add(picture('odd', 0), 'odd')).rejects.toMatchObject({ code: 'BAD_EMBEDDING' });
  expect(trainer.samples).toEqual([]);
});

test('the onnxruntime-web example runs', () => {
  const output = execFileSync(process.execPath, ['--import=tsx', 'examples/onnx-embedding/main.ts'], { cwd: root });
  expect(String(output)).toBe('upright\nupside down\n');
});
