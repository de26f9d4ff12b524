// Teachable Machine's own training code, fed with cached embeddings in place of its network.
import { TeachableMobileNet } from '@teachablemachine/image';
import * as tf from '@tensorflow/tfjs';
import '@tensorflow/tfjs-backend-wasm';
import { maxIndex } from 'd3-array';
import { cached, codeDigest, digest } from '../common/cache.ts';
import { joinRows } from '../common/matrix.ts';
import { labelsOf, type Picture, shuffled } from '../common/pictures.ts';
import type { Answer } from '../common/scores.ts';
import { PEER_TRAINING } from './defaults.ts';
import { EMBEDDING_SIZE, peerEmbeddings } from './network.ts';

/** The peer keeps 15% of each class for a validation score that steers nothing. Here it learns from them too. */
function withNothingHeldBack(examples: Float32Array[][], seed: number) {
  const rows = examples.flatMap((members, label) =>
    members.map((xs) => ({ xs, ys: examples.map((_, other) => Number(other === label)) })),
  );
  const dataset = (some: typeof rows) =>
    tf.data.zip({ xs: tf.data.array(some.map(({ xs }) => xs)), ys: tf.data.array(some.map(({ ys }) => ys)) });
  return { trainDataset: dataset(shuffled(rows, seed)), validationDataset: dataset(rows.slice(0, 1)) };
}

async function fit(examples: Float32Array[][], labels: string[], seed: number): Promise<tf.io.ModelArtifacts> {
  const passThrough = tf.sequential();
  passThrough.add(tf.layers.activation({ activation: 'linear', inputShape: [EMBEDDING_SIZE] }));
  const peer = new TeachableMobileNet(passThrough, { labels });
  peer.examples = examples;
  Object.assign(peer, { convertToTfDataset: () => withNothingHeldBack(examples, seed) });
  peer.setSeed(String(seed));
  const model = await peer.train(PEER_TRAINING);
  return new Promise((resolve) => {
    void model.save(
      tf.io.withSaveHandler((artifacts) => {
        resolve(artifacts);
        return Promise.resolve({ modelArtifactsInfo: tf.io.getModelArtifactsInfoForJSON(artifacts) });
      }),
    );
  });
}

export async function peerAnswers(train: Picture[], test: Picture[], seed: number): Promise<Answer[]> {
  await tf.setBackend('wasm');
  const labels = labelsOf(train);
  const rows = await peerEmbeddings(train);
  const examples = labels.map((label) => rows.filter((_, index) => train[index]?.label === label));
  const key = [codeDigest(import.meta.url), tf.version.tfjs, PEER_TRAINING, digest(...examples.flat(), labels), seed];
  const artifacts = await cached('peer-head', [key, examples.map(({ length }) => length)], () =>
    fit(examples, labels, seed),
  );

  const head = await tf.loadLayersModel(tf.io.fromMemory(artifacts));
  const inputs = joinRows(await peerEmbeddings(test));
  const outputs = tf.tidy(() =>
    (head.predict(tf.tensor2d(inputs, [test.length, EMBEDDING_SIZE])) as tf.Tensor2D).arraySync(),
  );
  head.dispose();
  return outputs.map((scores) => ({ label: labels[maxIndex(scores)] ?? '', confidence: Math.max(...scores) }));
}
