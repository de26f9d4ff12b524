// Prints how many bytes the process gains over many frames, and over many models that are never disposed.
import { readFileSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { loadModel } from 'midfea';
import { drawShape } from '../../support/pictures.js';

const file = readFileSync(process.argv[2]!);
const model = await loadModel(file);
const picture = drawShape('disc', 0);

async function collect(): Promise<number> {
  gc!();
  await setTimeout(1);
  gc!();
  const { heapUsed, external } = process.memoryUsage();
  return heapUsed + external;
}

async function growth(rounds: number, round: () => Promise<unknown>): Promise<number> {
  await round();
  const before = await collect();
  for (let i = 0; i < rounds; i++) await round();
  return (await collect()) - before;
}

const frames = await growth(3, async () => {
  for (let i = 0; i < 500; i++) await model.predict(picture);
});
const models = await growth(10, async () => {
  for (let i = 0; i < 20; i++) await loadModel(file);
  await collect();
});
console.log(JSON.stringify({ frames, models }));
