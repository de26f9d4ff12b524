// Trains with an outside embedding, saves the model, and loads it again. After `npm run build`:
//   npx tsx examples/onnx-embedding/main.ts
import { loadModel, type Pixels } from 'midfea';
import { createTrainer } from 'midfea/train';
import { onnxEmbedding } from './embedding.js';
import { buildNetwork, side } from './network.js';

/** A grey picture that is light above or below a horizon. */
function landscape(lightAbove: boolean, horizon: number): Pixels {
  const data = Uint8Array.from({ length: 64 * 64 }, (_, i) => (i < horizon * 64 === lightAbove ? 220 : 40));
  return { data, width: 64, height: 64 };
}

const embedding = await onnxEmbedding('waves-1', buildNetwork(), side);

using trainer = await createTrainer({ embedding });
for (let horizon = 16; horizon <= 48; horizon += 4) {
  await trainer.add(landscape(true, horizon), 'upright');
  await trainer.add(landscape(false, horizon), 'upside down');
}
using trained = await trainer.train();

using model = await loadModel(trained.save(), { embedding });
for (const lightAbove of [true, false]) console.log((await model.predict(landscape(lightAbove, 30))).label);
