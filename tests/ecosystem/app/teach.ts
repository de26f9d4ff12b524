import { loadModel } from 'midfea';
import { createTrainer } from 'midfea/train';

function bars(direction: string, period: number) {
  const position = (i: number) => (direction === 'across' ? Math.floor(i / 64) : i % 64);
  const data = Uint8Array.from({ length: 64 * 64 }, (_, i) => (position(i) % period < period / 2 ? 30 : 220));
  return { data, width: 64, height: 64 };
}

/** Trains, saves, loads and predicts. All being well, it gives "across down". */
export async function teach(): Promise<string> {
  const trainer = await createTrainer();
  for (const period of [8, 12, 16]) for (const name of ['across', 'down']) await trainer.add(bars(name, period), name);
  const model = await loadModel((await trainer.train()).save());
  trainer.dispose();
  return `${(await model.predict(bars('across', 10))).label} ${(await model.predict(bars('down', 10))).label}`;
}
